"""The page in Chromium. Every test also fails on a console error or a request to another origin."""

import shutil
from urllib.parse import urlsplit

import pytest
from conftest import HERE, HOST, run
from playwright.sync_api import expect, sync_playwright

AXE = (HERE / "node_modules/axe-core/axe.min.js").read_text()
PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context(has_touch=True, permissions=["clipboard-read", "clipboard-write"]) as context:
        page, errors, hosts = context.new_page(), [], set()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        yield page
        # Chromium itself reports every refusal, and some tests ask for one.
        assert [error for error in errors if "status of 422" not in error] == []
        assert hosts - {None} == {HOST}


def answer(page):
    return page.locator(".view:visible .answer")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def upload(page, which, content):
    file = {"name": "file.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label(f"Open an {which} file").set_input_files(file)
    expect(page.locator(f'[data-box="{which}"] .note')).to_contain_text("From file.txt")


def test_queen_is_picked_by_mouse_touch_and_keyboard_and_shared_by_address(page, service):
    page.goto(service)
    press(page, "Line 1, column 1")
    page.get_by_role("button", name="Line 2, column 3").tap()
    expect(answer(page)).to_contain_text("2 moves")
    expect(page.locator(".square.reached")).to_have_count(21)
    assert len(page.locator(".route").get_attribute("points").split()) == 3

    page.get_by_role("button", name="Line 4, column 4").focus()
    for key in ["Enter", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft", "Space"]:
        page.keyboard.press(key)
    expect(page).to_have_url(f"{service}/#queen/4,4,6,2")
    page.reload()
    expect(answer(page)).to_have_text("1 moveRoute(4, 4) → (6, 2)")
    expect(page.locator(".square.reached")).to_have_count(27)
    assert run("sh", "-c", page.locator(".view:visible .curl").inner_text()).startswith('[{"moves":1,')


def test_steps_lights_the_walk_and_gives_far_numbers(page, service):
    page.goto(f"{service}/#steps")
    press(page, "Position 6, at x 0, y 3")
    press(page, "Position 9, at x 3, y 0")
    expect(answer(page)).to_have_text("3 stepsStart's position6Target's position9")
    expect(page.locator(".arrow.lit")).to_have_count(3)
    page.goto(f"{service}/#steps/0,0,100000,100000")
    expect(answer(page)).to_contain_text("20000200000 steps")
    page.goto(f"{service}/#steps/1,0,0,0")
    expect(answer(page)).to_contain_text("2 steps behind")


def test_attacks_shades_a_small_board_and_is_exact_on_a_large_one(page, service):
    page.goto(f"{service}/#attacks/3,3")
    expect(answer(page)).to_have_text("56 waysOn rows18On columns18On diagonals20")
    page.get_by_role("button", name="Row 2, column 2, attacks 8").hover()
    expect(page.locator(".attacked")).to_have_count(8)
    for side in ["rows m", "columns n"]:
        page.get_by_label(side).fill("221102")
    expect(answer(page)).to_contain_text("36029181938813812 ways")


def test_a_file_is_solved_copied_and_downloaded(page, service):
    page.goto(f"{service}/#attacks")
    upload(page, "input", "m,n\r\n2,2\r\n100,223\r\n".encode("utf-16"))
    press(page, "Solve")
    expect(page.locator("#expected")).to_have_value("12\n10907100\n")
    box = page.locator('[data-box="expected"]')
    expect(box).to_contain_text("Ignored 1 line")
    press(page, "Copy")
    expect(box).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "12\n10907100\n"
    with page.expect_download() as download:
        box.get_by_role("button", name="Download").click()
    assert download.value.path().read_text() == "12\n10907100\n"


def test_a_dropped_file_fills_the_box(page, service):
    page.goto(service)
    files = page.evaluate_handle("const t = new DataTransfer(); t.items.add(new File(['1 1 8 8'], 'a.txt')); t")
    page.locator("#input").dispatch_event("drop", {"dataTransfer": files})
    expect(page.locator("#input")).to_have_value("1 1 8 8")


def selection(page):
    return page.locator("#input").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")


def test_an_error_points_at_its_line(page, service):
    page.goto(service)
    page.locator("#input").fill("1 1 1 1\n\n1 9 1 1\n<b> 1 1 1\n")
    press(page, "Solve")
    expect(page.locator(".report li").first).to_have_text("Line 3y1 is 9, but must be an integer from 1 to 8")
    assert selection(page) == "1 9 1 1"
    press(page, "Line 4")
    assert selection(page) == "<b> 1 1 1"
    expect(page.locator(".report code")).to_have_text("<b>")


def test_a_check_names_the_mistake_in_a_generated_batch(page, service):
    page.goto(f"{service}/#attacks")
    press(page, "Generate")
    expect(page.locator('[data-box="input"] .note')).to_contain_text("seed")
    right = run("queenside", "solve", "attacks", input=page.locator("#input").input_value())
    upload(page, "output", "".join(f"{int(line) // 2}\n" for line in right.split()).encode())
    press(page, "Check")
    expect(page.locator(".diagnosis h4")).to_have_text("unordered_pairs certain")
    expect(page.locator(".mismatches tbody tr")).to_have_count(100)
    upload(page, "output", right.encode())
    press(page, "Check")
    expect(page.locator(".report")).to_have_text("Accepted 5,000 cases")


def test_markup_pasted_as_output_stays_text(page, service):
    markup = "<img src=x onerror=alert(1)><script>alert(2)</script>"
    page.goto(service)
    page.locator("#output").fill(f"1\n{markup}\n2\n")
    press(page, "Check")
    expect(page.locator(".mismatches td")).to_have_text(["2", "3 5 3 5", "0", markup])
    expect(page.locator(".report :is(img, script)")).to_have_count(0)


def test_a_full_size_batch_is_shown_in_part_and_used_whole(page, service):
    page.goto(f"{service}/#attacks")
    page.evaluate("navigator.clipboard.writeText('2 2\\n'.repeat(100000))")
    page.locator("#input").select_text()
    page.keyboard.press("ControlOrMeta+v")
    press(page, "Solve")
    expect(page.locator('[data-box="expected"] .note')).to_contain_text("100,000 lines")
    assert [page.locator(box).input_value().count("\n") for box in ["#input", "#expected"]] == [199, 199]

    upload(page, "input", b"2 2\n" * 99_998 + b"2 x\n2 2\n")
    press(page, "Solve")
    expect(page.locator(".report")).to_contain_text("Line 99999")
    assert selection(page) == "2 x"


@pytest.mark.parametrize("part", ["view", "workbench"])
def test_a_slow_response_never_overwrites_a_newer_one(page, service, part):
    def ask(side):
        if part == "view":
            page.get_by_label("rows m").fill(side)
        else:
            page.locator("#input").fill(f"{side} 1")
            press(page, "Solve")

    def shown():
        return answer(page).locator(".digits").first.inner_text() if part == "view" else expected.input_value().strip()

    page.goto(f"{service}/#attacks/1,1")
    expected = page.locator("#expected")
    expect(answer(page)).to_contain_text("0 ways")
    # The next response is held back until the test lets it go, even if its request is cancelled.
    page.evaluate("""() => {
        const real = fetch, held = new Promise((resolve) => { window.release = resolve; });
        window.fetch = (path, request) => {
            window.fetch = real;
            return real(path, { ...request, signal: null }).then((response) => held.then(() => response));
        };
    }""")
    ask("10")
    with page.expect_response(lambda response: "380" in response.text()):
        ask("20")
    page.evaluate("release()")
    page.wait_for_timeout(500)
    assert shown() == "380"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", ["queen", "steps", "attacks"])
def test_each_view_fits_a_phone_and_passes_axe(page, service, name, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{service}/#{name}")
    page.locator("#output").fill("1\n1\n")
    press(page, "Check")
    expect(page.locator(".mismatches")).to_be_visible()
    page.evaluate(AXE)
    for size in [page.viewport_size, PHONE]:
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        violations = page.evaluate("axe.run({ preload: false })")["violations"]
        assert [(found["id"], found["nodes"][0]["html"]) for found in violations] == []


def test_the_page_and_try_it_out_work_behind_a_stripped_prefix(page, gateway):
    page.goto(gateway.url)
    press(page, "Solve")
    expect(page.locator("#expected")).to_have_value("1\n0\n2\n")
    expect(page.locator(".workbench .curl")).to_contain_text(f"{gateway.url}/queen")

    page.goto(page.get_by_role("link", name="API docs").evaluate("link => link.href").rstrip("/"))
    page.locator("#operations-attacks-solveAttacks .opblock-summary-control").click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".request-url pre")).to_contain_text(f"{gateway.url}/attacks")
    expect(page.locator(".live-responses-table")).to_contain_text("10907100")
