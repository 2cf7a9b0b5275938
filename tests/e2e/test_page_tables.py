"""A table in the input box is downloaded with its own columns and the answers."""

import pytest
from page_actions import box, upload
from playwright.sync_api import expect

pytest_plugins = ["page_fixtures"]


def offer(page):
    return page.get_by_role("button", name="Download with answers")


def download_answers(page):
    """The file's name, and its text with any byte order mark and with plain line ends."""
    with page.expect_download() as started:
        offer(page).click()
    return started.value.suggested_filename, started.value.path().read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sheet_comes_back_whole_and_marked_for_excel_even_after_a_reload(page, service, encoding):
    page.goto(f"{service}/#attacks")
    upload(page, "input", 'Week 3\r\nowner;N;M\r\nZoë;2;2\r\n"a;b";223;100\r\n'.encode(encoding))
    for _ in range(2):
        table = '\ufeffowner;N;M;attacks\nZoë;2;2;12\n"a;b";223;100;10907100\n'
        assert download_answers(page) == ("answers.csv", table)
        page.reload()


def test_a_bad_row_keeps_its_cells_and_gets_its_reason(page, service):
    page.goto(service)
    page.locator("#input").fill("who\tx1\ty1\tx2\ty2\na\t1\t1\t8\t8\nb\t9\t1\t1\t1\n")
    name, table = download_answers(page)
    heading, good, bad = table.splitlines()
    assert (name, heading, good) == ("answers.tsv", "who\tx1\ty1\tx2\ty2\tmoves\terror", "a\t1\t1\t8\t8\t1\t")
    assert bad.startswith("b\t9\t1\t1\t1\t\t")
    assert "x1 is 9" in bad
    expect(box(page, "input")).to_contain_text("Some rows have no answer")


def test_letters_that_could_not_be_read_are_not_lost_silently(page, service):
    page.goto(f"{service}/#attacks")
    upload(page, "input", "owner,m,n\nAl,2,2\nZoë,3,3\n".encode("cp1252"))
    offer(page).click()
    expect(box(page, "input").locator(".refusal")).to_contain_text("Line 3 has letters that could not be read")


def test_the_download_is_offered_only_for_a_table_with_a_heading(page, service):
    page.goto(f"{service}/#attacks")
    expect(offer(page)).to_be_hidden()
    for text in ["Sample Input\n2 2\n", "m n\n2 2\n", "2,2\n", '[{"m":2,"n":2}]']:
        page.locator("#input").fill('"m","n"\n2,2\n')
        expect(offer(page)).to_be_visible()
        page.locator("#input").fill(text)
        expect(offer(page)).to_be_hidden()
