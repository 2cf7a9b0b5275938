"""Swagger UI at /docs, and both pages behind a gateway."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from conftest import SPEC
from page_actions import PHONE, press
from playwright.sync_api import expect

pytest_plugins = ["page_fixtures"]

PATHS = yaml.safe_load(SPEC.read_text())["paths"]
WITH_BODIES = {path: item["post"] for path, item in PATHS.items() if "post" in item}


def unfold(page, operation):
    page.locator(f"#operations-{operation} .opblock-summary-control").click()


def execute(page, operation):
    unfold(page, operation)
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


def test_the_docs_ask_only_their_own_gateway_for_anything(browser, gateway):
    """Swagger UI never shows a validator's badge on a loopback address, so the gateway is given a name here."""
    public, asked = "http://gateway.test/queenside", []

    def forward(route):
        url = route.request.url
        asked.append(url)
        if url.startswith(f"{public}/"):
            route.fulfill(response=route.fetch(url=url.replace(public, gateway.url)))
        else:
            route.abort()

    with browser.new_context() as context:
        context.route("**", forward)
        docs = context.new_page()
        docs.goto(f"{public}/docs/", wait_until="networkidle")
        assert execute(docs, "attacks-solveAttacks").startswith(f"{public}/attacks")
        expect(docs.locator(".live-responses-table")).to_contain_text("10907100")
    assert f"{public}/openapi.json" in asked
    assert [url for url in asked if not url.startswith(f"{public}/")] == []


def test_the_docs_follow_the_colour_scheme(page, service):
    def brightness(selector, style):
        colour = page.locator(selector).first.evaluate(f"element => getComputedStyle(element).{style}")
        return int(colour.removeprefix("rgb(").split(",")[0])

    page.emulate_media(color_scheme="dark")
    page.goto(f"{service}/docs/")
    unfold(page, "queen-generateQueen")
    for scheme, is_dark in [("dark", True), ("light", False)]:
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html.dark-mode")).to_have_count(int(is_dark))
        assert [brightness(ground, "backgroundColor") < 64 for ground in ["body", "header"]] == [is_dark] * 2
        assert [brightness(text, "color") > 128 for text in ["header a", ".title", "td.header-col"]] == [is_dark] * 3


def test_a_form_without_files_gets_the_services_reason_and_leaves_the_json_example_whole(page, service):
    page.goto(f"{service}/docs/")
    unfold(page, "queen-checkQueen")
    press(page, "Try it out")
    example = page.locator("textarea").input_value()
    page.get_by_label("Request content type").select_option("multipart/form-data")
    expect(page.locator("input[type=file]")).to_have_count(2)
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("the input is empty")
    page.get_by_label("Request content type").select_option("application/json")
    expect(page.locator("textarea")).to_have_value(example)
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("accepted")


@pytest.mark.parametrize("operation", ["solveQueen", "solveQueenEach", "generateQueen"])
def test_the_example_of_a_json_lines_response_has_the_json_examples_items_as_lines(page, service, operation):
    page.goto(f"{service}/docs/")
    unfold(page, f"queen-{operation}")
    success = page.locator('.response[data-code="200"]')
    items = json.loads(success.locator(".example").inner_text())
    success.get_by_label("Media Type").select_option("application/x-ndjson")
    expect(success.locator(".example")).not_to_contain_text("[")
    assert [json.loads(line) for line in success.locator(".example").inner_text().splitlines()] == items


@pytest.mark.parametrize("path", WITH_BODIES)
def test_the_prefilled_body_of_every_media_type_is_accepted(page, service, path):
    operation = WITH_BODIES[path]
    bodies = operation["requestBody"]["content"]
    page.goto(f"{service}/docs/")
    unfold(page, f"{operation['tags'][0]}-{operation['operationId']}")
    press(page, "Try it out")
    for media_type in bodies:
        page.get_by_label("Request content type").select_option(media_type)
        if media_type == "multipart/form-data":
            # A file picker cannot be prefilled, so it is given the texts of the JSON example.
            for name, text in bodies["application/json"]["example"].items():
                picker = page.locator(f"[data-property-name={name}] input[type=file]")
                picker.set_input_files({"name": f"{name}.txt", "mimeType": "text/plain", "buffer": text.encode()})
        with page.expect_response(f"{service}{path}*") as sent:
            press(page, "Execute")
        assert sent.value.request.header_value("content-type").startswith(media_type)
        assert sent.value.status == 200, sent.value.text()
        result = sent.value.json()
        assert result["verdict"] == "accepted" if path.endswith("/check") else len(result) == 3
        assert '"error"' not in sent.value.text()
