"""The page's address and the browser's history: links, reloads and Back."""

import pytest
from page_actions import PHONE, answer, check, press, verdict
from playwright.sync_api import expect

pytest_plugins = ["page_fixtures"]


def test_links_are_understood_after_other_programs_have_changed_them(page, service):
    for link, case in [
        ("queen/4%2C4%2C6%2C2", "queen/4,4,6,2"),
        ("queen/1,2,3,4,", "queen/1,2,3,4"),
        ("Steps/0,3,3,0", "steps/0,3,3,0"),
        ("attacks/2,%203/", "attacks/2,3"),
    ]:
        page.goto(f"{service}/#{link}")
        expect(page).to_have_url(f"{service}/#{case}")
        expect(answer(page).locator(".headline")).to_be_visible()


def test_a_link_that_is_not_understood_says_so_and_shows_no_case(page, service):
    page.goto(f"{service}/#queen/4,4,6,2")
    for link in ["queen/4,4,6", "queen/4,4,6,", "attacks/1,000,000,5", "rook/1,1", "queen/%E0"]:
        page.goto(f"{service}/#{link}")
        expect(answer(page)).to_contain_text(f"The link #{link} is not understood.")
        expect(page.locator(".view:visible :is(.headline, .cell.start, .shaded)")).to_have_count(0)
        expect(page).to_have_url(f"{service}/#{link}")


def test_the_open_tab_adds_no_history_entry(page, service):
    page.goto(f"{service}/#queen/4,4,6,2")
    for _ in range(3):
        page.get_by_role("link", name="Steps").click()
        expect(page).to_have_url(f"{service}/#steps/1,2,3,2")
    page.go_back()
    expect(page).to_have_url(f"{service}/#queen/4,4,6,2")


def test_a_link_with_a_value_out_of_range_keeps_its_values_and_its_message(page, service):
    page.goto(f"{service}/#attacks/2000000,5")
    for _ in range(2):
        expect(answer(page)).to_have_text("m must be from 0 to 1,000,000.")
        expect(page).to_have_url(f"{service}/#attacks/2000000,5")
        expect(page.get_by_label("columns n")).to_have_value("5")
        page.reload()


def test_whatever_is_typed_in_a_field_survives_a_reload(page, service):
    page.goto(f"{service}/#attacks/4,5")
    for text in ["", "?", "x", "-1", "1,5", "1.", "1/", "1 2", "%31", "%", "#é"]:
        page.get_by_label("columns n").fill(text)
        message = answer(page).inner_text()
        page.reload()
        expect(answer(page)).to_have_text(message)
        expect(page.get_by_label("rows m")).to_have_value("4")
        expect(page.get_by_label("columns n")).to_have_value(text)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("queen/4,4,6,2", "1 move"),
        ("steps/0,3,3,0", "3 steps"),
        ("attacks/100,223", "10907100 ways"),
        ("steps/3,0,0,3", "3 steps behind"),
        ("attacks/2000000,5", "must be from"),
        ("queen/4,4,6", "not understood"),
    ],
)
def test_a_shared_link_shows_its_answer_or_its_error_on_a_phones_first_screen(page, service, link, words):
    page.set_viewport_size(PHONE)
    page.goto(f"{service}/#{link}")
    outcome = answer(page).locator(".headline, .refusal")
    expect(outcome).to_contain_text(words)
    expect(outcome).to_be_in_viewport(ratio=0.99)


def test_a_visit_without_a_case_and_its_reload_stay_at_the_top(page, service):
    page.set_viewport_size(PHONE)
    page.goto(service)
    for _ in range(2):
        expect(answer(page)).to_contain_text("2 moves")
        assert page.evaluate("scrollY") == 0
        page.reload()


@pytest.mark.parametrize("way", ["browser", "button", "browser after a reload"])
def test_back_from_a_mismatch_returns_to_its_row_of_the_report(page, service, way):
    page.set_viewport_size(PHONE)
    page.goto(f"{service}/#attacks/5,5")
    check(page, "2 2\n" * 39 + "3 3\n", "7\n" * 40)
    press(page, "Case 40")
    expect(page).to_have_url(f"{service}/#attacks/3,3")
    expect(verdict(page)).not_to_be_in_viewport()
    if way.endswith("reload"):
        page.reload()
    if way == "button":
        press(page, "Back to the report")
    else:
        page.go_back()
    row = page.get_by_role("button", name="Case 40", exact=True)
    expect(row).to_be_focused()
    expect(answer(page)).to_contain_text("320 ways")
    expect(row).to_be_in_viewport(ratio=0.99)
    expect(page).to_have_url(f"{service}/#attacks/5,5")
    expect(page.locator(".comparison")).to_have_count(0)


def test_a_comparison_belongs_to_its_entry_of_the_history(page, service):
    printed = page.locator(".view:visible .comparison dd").last
    page.goto(f"{service}/#attacks/5,5")
    check(page, "2 2\n3 3\n", "7\n9\n")
    press(page, "Case 1")
    press(page, "Case 2")
    for move, line in [(page.reload, "9"), (page.go_back, "7"), (page.reload, "7"), (page.go_forward, "9")]:
        move()
        expect(printed).to_have_text(line)
    page.get_by_role("link", name="Queen").click()
    expect(printed).to_have_count(0)
    page.go_back()
    expect(printed).to_have_text("9")
    expect(page.get_by_text("This comparison is stale")).to_be_hidden()

    page.get_by_label("rows m").fill("4")
    page.reload()
    expect(answer(page)).to_contain_text("ways")
    expect(printed).to_have_count(0)


def test_a_comparison_from_an_earlier_check_comes_back_as_stale(page, service):
    page.goto(f"{service}/#attacks/5,5")
    check(page, "2 2\n", "7\n")
    press(page, "Case 1")
    press(page, "Back to the report")
    check(page, "2 2\n", "12\n")
    expect(verdict(page)).to_contain_text("Accepted")
    for move in [page.go_forward, page.reload]:
        move()
        expect(page.get_by_text("This comparison is stale")).to_be_visible()
