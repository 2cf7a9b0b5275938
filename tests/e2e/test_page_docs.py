"""Swagger UI at /docs, and both pages behind a gateway."""

from urllib.parse import parse_qs, urlsplit

from page_actions import PHONE, press
from playwright.sync_api import expect

pytest_plugins = ["page_fixtures"]


def execute(page, operation):
    page.locator(f"#operations-{operation} .opblock-summary-control").click()
    press(page, "Try it out")
    press(page, "Execute")
    return page.locator(".request-url pre").inner_text()


def test_the_docs_have_the_products_title_and_fit_a_phone(page, service):
    page.set_viewport_size(PHONE)
    page.goto(f"{service}/docs/")
    expect(page).to_have_title("API docs · Queenside")
    execute(page, "attacks-solveAttacks")
    expect(page.locator(".live-responses-table")).to_contain_text("10907100")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_docs_warn_of_rounding_and_generate_a_small_batch(page, service):
    page.goto(f"{service}/docs/")
    warning = page.locator(".info :is(p, li)").filter(has_text="Swagger UI").filter(has_text="round")
    expect(warning.first).to_contain_text("attacks")
    [count] = parse_qs(urlsplit(execute(page, "queen-generateQueen")).query)["count"]
    assert int(count) <= 50


def test_the_page_and_try_it_out_work_behind_a_stripped_prefix(page, gateway):
    page.goto(gateway.url)
    press(page, "Solve")
    expect(page.locator("#expected")).to_have_value("1\n0\n2\n")
    expect(page.locator(".workbench .curl")).to_contain_text(f"{gateway.url}/queen")

    page.goto(page.get_by_role("link", name="API docs").evaluate("link => link.href").rstrip("/"))
    assert execute(page, "attacks-solveAttacks").startswith(f"{gateway.url}/attacks")
    expect(page.locator(".live-responses-table")).to_contain_text("10907100")
