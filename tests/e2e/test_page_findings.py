"""The page shows each kind of finding that a report can hold."""

import pytest
from page_actions import check, generate, press, right_output
from playwright.sync_api import expect

pytest_plugins = ["page_fixtures"]


def check_program(page, service, problem, program):
    """Checks the lines that `program` makes of each generated case and its right line. It may return None."""
    page.goto(f"{service}/#{problem}")
    generate(page, 500, 1)
    cases = [[int(word) for word in line.split()] for line in page.locator("#input").input_value().splitlines()[:500]]
    lines = map(program, cases, right_output(page, problem).splitlines())
    page.locator("#output").fill("".join(f"{line}\n" for line in lines if line is not None))
    press(page, "Check")


def test_a_missing_line_that_may_be_a_neighbours_says_so_in_its_row_and_its_picture(page, service):
    boards = [(side, 1) for side in range(2, 30)]
    boards.insert(10, boards[10][::-1])
    answers = [f"{m * n * (m + n - 2)}\n" for m, n in boards]
    del answers[10]
    page.goto(f"{service}/#attacks")
    check(page, "".join(f"{m} {n}\n" for m, n in boards), "".join(answers))
    doubt = "no line for this case, or for a neighbour with the same answer"
    expect(page.locator(".mismatches td")).to_have_text(["Case 11", "1 12", "132", doubt])
    press(page, "Case 11")
    expect(page.locator(".comparison dd")).to_have_text(["132", doubt])


def test_stray_white_space_is_mentioned_beside_a_wrong_answer(page, service):
    page.goto(f"{service}/#attacks")
    check(page, "2 2\n3 3\n4 4\n", "12 \n57\n152 \n")
    expect(page.locator(".mismatches tbody tr")).to_have_count(1)
    expect(page.locator(".white-space")).to_contain_text("white space")


@pytest.mark.parametrize(
    ("code", "is_wrong"),
    [("wrong_on_large", lambda side: side > 1000), ("wrong_on_small", lambda side: side <= 10)],
)
def test_a_boundary_is_shown_with_the_smallest_wrong_case(page, service, code, is_wrong):
    check_program(page, service, "attacks", lambda case, right: "7" if is_wrong(max(case)) else right)
    expect(page.locator(".diagnosis h4")).to_contain_text([code, "The smallest wrong case"])


def test_fields_read_in_the_wrong_order_are_named(page, service):
    def program(case, _):
        x1, x2, y1, y2 = case
        down, across = abs(x2 - x1), abs(y2 - y1)
        return 0 if down == across == 0 else 1 if down == across or down * across == 0 else 2

    check_program(page, service, "queen", program)
    expect(page.locator(".diagnosis h4")).to_contain_text(["field_order"])


def test_a_kind_that_gets_no_lines_is_counted_as_wrong(page, service):
    check_program(page, service, "queen", lambda case, right: None if case[:2] == case[2:] else right)
    wrong = page.locator(".kinds .wrong")
    expect(wrong).to_contain_text("same square")
    cases = [line.split() for line in page.locator("#input").input_value().splitlines()[:500]]
    expect(wrong.locator("td")).to_have_text(["0", str(sum(case[:2] == case[2:] for case in cases))])
