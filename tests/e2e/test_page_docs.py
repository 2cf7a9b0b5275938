"""Swagger UI at /docs, and both pages behind a gateway."""

from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from conftest import SPEC
from page_actions import PHONE, press
from playwright.sync_api import expect

pytest_plugins = ["page_fixtures"]

PATHS = yaml.safe_load(SPEC.read_text())["paths"]
WITH_BODIES = {path: item["post"] for path, item in PATHS.items() if "post" in item}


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


@pytest.mark.parametrize("path", WITH_BODIES)
def test_the_prefilled_body_of_every_media_type_is_accepted(page, service, path):
    operation = WITH_BODIES[path]
    bodies = operation["requestBody"]["content"]
    page.goto(f"{service}/docs/")
    page.locator(f"#operations-{operation['tags'][0]}-{operation['operationId']} .opblock-summary-control").click()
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
