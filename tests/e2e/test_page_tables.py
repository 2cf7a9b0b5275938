"""A sheet in the input box is downloaded with its own columns, its own bytes and the answers."""

import pytest
from page_actions import box, download_bytes, press, selection, upload
from playwright.sync_api import expect

pytest_plugins = ["page_fixtures"]

# The second byte of 表 in Shift JIS is a backslash, and in Big5 that of 功 is.
NAMES = {"cp1252": "Zoé", "gbk": "王芳", "big5": "成功", "shift_jis": "表田"}


def download_answers(page):
    """The file's name, and its bytes with plain line ends."""
    with page.expect_download() as started:
        press(page, "Download with answers")
    return started.value.suggested_filename, started.value.path().read_bytes().replace(b"\r\n", b"\n")


def type_at_end(page, text):
    page.locator("#input").press("ControlOrMeta+End")
    page.keyboard.type(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sheet_comes_back_whole_and_marked_for_excel_even_after_a_reload(page, service, encoding):
    page.goto(f"{service}/#attacks")
    upload(page, "input", 'Week 3\r\nowner;N;M\r\nZoë;2;2\r\n"a;b";223;100\r\n'.encode(encoding))
    for _ in range(2):
        table = 'owner;N;M;attacks\nZoë;2;2;12\n"a;b";223;100;10907100\n'
        assert download_answers(page) == ("answers.csv", table.encode("utf-8-sig"))
        expect(box(page, "input")).to_contain_text("with 2 rows. It leaves out 1 line with no case, such as a title.")
        page.reload()


@pytest.mark.parametrize("encoding", NAMES)
def test_a_sheet_that_is_not_unicode_keeps_its_bytes_through_a_reload_and_an_edit(page, service, encoding):
    name = NAMES[encoding]
    page.goto(f"{service}/#attacks")
    upload(page, "input", f"owner;m;n\r\n{name};2;2\r\n".encode(encoding))
    expect(box(page, "input")).to_contain_text("They are kept as they are.")
    table = f"owner;m;n;attacks\n{name};2;2;12\n"
    assert download_answers(page) == ("answers.csv", table.encode(encoding))
    page.reload()
    type_at_end(page, "Al;3;3")
    assert download_answers(page) == ("answers.csv", f"{table}Al;3;3;56\n".encode(encoding))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("which", ["input", "output"])
def test_a_file_that_was_not_edited_is_saved_byte_for_byte(page, service, which, encoding):
    content = "owner;m;n\r\nZoé;2;2\r\n".encode(encoding)
    page.goto(f"{service}/#attacks")
    upload(page, which, content)
    assert download_bytes(page, which) == content
    upload(page, which, b"3 3")
    expect(page.locator(f"#{which}")).to_have_value("3 3")
    press(page, f"Bring back the previous {which}")
    assert download_bytes(page, which) == content


def test_an_accent_that_is_typed_among_letters_that_cannot_be_shown_gets_a_warning(page, service):
    page.goto(f"{service}/#attacks")
    upload(page, "input", "m,n,owner\n2,2,Zoé\n".encode("cp1252"))
    warning = box(page, "input").locator(".mixed")
    type_at_end(page, "3,3,René")
    expect(warning).to_contain_text("A download would lose")
    page.keyboard.press("Backspace")
    expect(warning).to_be_empty()
    assert download_bytes(page, "input") == "m,n,owner\n2,2,Zoé\n3,3,Ren".encode("cp1252")


def test_bad_rows_keep_their_cells_and_are_counted_as_rows(page, service):
    page.goto(service)
    page.locator("#input").fill('who\tx1\ty1\tx2\ty2\n"a\nb"\t1\t1\t8\t8\nc\t9\t9\t9\t1\nd\t1\tx\t1\t1\n')
    name, table = download_answers(page)
    good = b'who\tx1\ty1\tx2\ty2\tmoves\terror\n"a\nb"\t1\t1\t8\t8\t1\t\n'
    assert (name, table[: len(good)]) == ("answers.tsv", good)
    assert table[len(good) :].startswith(b"c\t9\t9\t9\t1\t\t")
    assert b"x1 is 9" in table
    expect(box(page, "input")).to_contain_text("with 3 rows. There is no answer for 2 rows")
    expect(box(page, "input")).not_to_contain_text("leaves out")
    expect(page.locator(".faults li").last).to_contain_text("Line 5")


def test_a_fault_in_the_whole_table_shows_its_line(page, service):
    page.goto(f"{service}/#attacks")
    page.locator("#input").fill('owner,m,n\nAl,2,2\n"Bo,3,3\nCy,4,4\n')
    press(page, "Download with answers")
    expect(page.locator(".faults li")).to_contain_text("Line 3")
    assert selection(page, "input") == '"Bo,3,3'


@pytest.mark.parametrize("text", ["Sample Input\n2 2\n0 0\n", '[{"m":2,"n":2}]'])
def test_an_input_that_is_no_table_is_downloaded_as_a_new_one(page, service, text):
    page.goto(f"{service}/#attacks")
    page.locator("#input").fill(text)
    assert download_answers(page) == ("answers.csv", b"m,n,attacks\n2,2,12\n")


def test_the_workbench_says_that_it_takes_a_sheet_even_when_it_is_empty(page, service):
    page.goto(f"{service}/#attacks")
    page.locator("#input").clear()
    expect(page.locator(".workbench")).to_contain_text("a sheet with the columns m and n")
    assert "CSV sheet" in page.locator("#input").get_attribute("placeholder")
    expect(page.get_by_role("button", name="Download with answers")).to_be_disabled()
