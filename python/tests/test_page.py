"""The page, in Chromium, on a server of its own."""

import os
import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

SCRIPT = '<script>top.ran=1</script><img src=x onerror="top.ran=1">'

expect.set_options(timeout=20_000)


@contextmanager
def serving(command, *options):
    arguments = [command, "serve", "--model", "fast", "--host", "127.0.0.1", "--port", "0", *options]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = server.stderr.readline()
            assert "http://" in line, line
            yield re.search(r"http://\S+", line)[0]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def url(command):
    with serving(command) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM", "/usr/bin/chromium"))


@pytest.fixture
def page(browser, url):
    """The page, which must raise no error and ask nothing of any other host."""
    page, errors, requests = browser.new_page(locale="en-US"), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    yield page
    page.close()
    assert errors == []
    assert [other for other in requests if not other.startswith(("http://127.0.0.1:", "blob:", "data:"))] == []


def submit(page, tab, **fields):
    page.click(f"#tab-{tab}")
    for name, text in fields.items():
        page.fill(f"#{tab} [name={name}]", text)
    page.click(f"#{tab} .main")


def report(page, tab):
    return page.frame_locator(f"#{tab} iframe").locator("body")


def test_a_pair_gets_a_verdict_two_graphs_and_marks(page, pairs):
    submit(page, "judge", text=pairs[3][0], hypothesis=pairs[3][1])
    expect(page.locator(".verdict h2")).to_have_text("Contradiction")
    expect(page.locator(".graph svg")).to_have_count(2)
    expect(page.locator("mark.contradicts")).to_have_text(["3本", "5本"])
    expect(page.locator(".roles")).to_contain_text("agent")


def test_the_language_changes_the_result_too_and_is_remembered(page, pairs):
    submit(page, "judge", text=pairs[0][0], hypothesis=pairs[0][1])
    expect(page.locator(".reason")).to_contain_text("differ")
    page.click("#language")
    expect(page.locator(".verdict h2")).to_have_text("矛盾")
    expect(page.locator(".reason")).to_contain_text("不同")
    page.reload()
    expect(page.locator("#tab-judge")).to_have_text("判断句对")


def test_every_example_works_and_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for tab in "judge", "check", "diff":
        page.click(f"#tab-{tab}")
        examples = page.locator(f"#{tab} .examples button").all()
        assert examples
        for example in examples:
            example.click()
            expect(page.locator(f"#{tab} .result")).to_be_in_viewport()
            assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_in_a_text_stays_text(page):
    old, new = f"{SCRIPT}买了3本书。", f"{SCRIPT}买了5本书。"
    submit(page, "judge", text=old, hypothesis=new)
    expect(page.locator("figcaption")).to_have_text([old, new])
    assert page.locator("main script, main img").count() == 0
    for tab, fields in ("check", {"source": old, "answer": new}), ("diff", {"old": old, "new": new}):
        submit(page, tab, **fields)
        expect(report(page, tab)).to_contain_text(SCRIPT)
        assert report(page, tab).locator("script, img").count() == 0
    assert page.evaluate("window.ran") is None


def test_a_chosen_source_is_checked_and_the_report_saved(page):
    page.click("#tab-check")
    source = {"name": "保修.txt", "mimeType": "text/plain", "buffer": "整机保修期为两年。".encode("gb18030")}
    page.set_input_files("[data-many] [type=file]", source)
    expect(page.locator(".files")).to_contain_text("保修.txt")
    submit(page, "check", answer="整机保修期为三年。")
    expect(report(page, "check")).to_contain_text("1 contradicted")
    with page.expect_download() as saved:
        page.click("#check .save")
    assert "保修.txt" in saved.value.path().read_text(encoding="utf-8")
    page.click(".files button")
    page.click("#check .main")
    expect(page.locator("#notice")).to_have_text("Type a source, or add a file.")


def test_a_dropped_file_fills_its_box(page):
    page.click("#tab-diff")
    transfer = page.evaluate_handle("new DataTransfer()")
    transfer.evaluate("transfer => transfer.items.add(new File(['<p>违约金为5%。</p>'], 'old.html'))")
    page.dispatch_event("[name=old]", "drop", {"dataTransfer": transfer})
    expect(page.locator("[name=old]")).to_have_value(re.compile(r"^\s*违约金为5%。\s*$"))


def test_a_link_in_a_report_stays_in_the_report(page):
    submit(page, "diff", old="违约金为5%。", new="违约金为8%。")
    report(page, "diff").locator("a").first.click()
    expect(report(page, "diff").locator(":target")).to_contain_text("5%")


def test_the_keyboard_is_enough(page):
    page.keyboard.press("Tab")
    for key, tab in ("ArrowRight", "check"), ("End", "diff"), ("ArrowRight", "judge"):
        page.keyboard.press(key)
        expect(page.locator(f"#tab-{tab}")).to_be_focused()
        expect(page.locator(f"#{tab}")).to_be_visible()
    page.keyboard.press("Tab")
    for text in "他买了3本书。", "他买了5本书。":
        page.keyboard.press("Tab")
        page.keyboard.insert_text(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".verdict h2")).to_have_text("Contradiction")


def test_slow_work_shows_progress_and_can_be_cancelled(page):
    held = []
    page.route("**/diff?*", lambda route: held.append(route))
    page.route("**/progress?*", lambda route: route.fulfill(json={"done": 1, "total": 4}))
    submit(page, "diff", old="违约金为5%。", new="违约金为8%。")
    expect(page.locator("progress")).to_have_attribute("value", "0.25")
    page.click("#working button")
    expect(page.locator("#working")).to_be_hidden()
    expect(page.locator("#notice")).to_be_hidden()
    held[0].abort()


def test_a_refusal_is_put_in_words(page):
    submit(page, "judge", text=" ", hypothesis="他来了。")
    expect(page.locator("#notice")).to_contain_text("empty")


def test_a_key_is_asked_for_and_a_stopped_service_is_noticed(page, command, pairs):
    with serving(command, "--api-key", "sesame") as url:
        page.goto(url)
        submit(page, "judge", text=pairs[0][0], hypothesis=pairs[0][1])
        expect(page.locator("#notice")).to_contain_text("API key")
        page.fill("#key input", "sesame")
        page.press("#key input", "Enter")
        expect(page.locator(".verdict h2")).to_have_text("Contradiction")
    page.click("#judge .main")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
