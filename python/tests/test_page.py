"""The page, in Chromium, on a server of its own."""

import os
import re
from itertools import combinations

import pytest
from conftest import serving
from playwright.sync_api import expect, sync_playwright

SCRIPT = '<script>top.ran=1</script><img src=x onerror="top.ran=1">'
CONTRADICTS = "The hypothesis contradicts the text."

expect.set_options(timeout=20_000)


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


def notice(page):
    return page.locator("[role=tabpanel]:not([hidden]) .notice")


def file(name, content):
    return {
        "name": name,
        "mimeType": "text/plain",
        "buffer": content if isinstance(content, bytes) else content.encode(),
    }


def hold(page, pattern):
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def test_a_pair_gets_a_verdict_two_graphs_and_marks(page, pairs):
    submit(page, "judge", text=pairs[3][0], hypothesis=pairs[3][1])
    expect(page.locator(".verdict h2")).to_have_text(CONTRADICTS)
    expect(page.locator(".graph svg")).to_have_count(2)
    expect(page.locator("mark.contradicts")).to_have_text(["3本", "5本"])
    expect(page.locator(".roles")).to_contain_text("agent")


def test_the_language_changes_the_result_too_and_is_remembered(page, pairs):
    submit(page, "judge", text=pairs[0][0], hypothesis=pairs[0][1])
    expect(page.locator(".reason")).to_contain_text("differ")
    page.click("#language")
    expect(page.locator(".verdict h2")).to_have_text("假设与文本矛盾。")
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
    expect(notice(page)).to_have_text("Type a source, or add a file.")


def test_a_dropped_file_fills_its_box(page):
    page.click("#tab-diff")
    transfer = page.evaluate_handle("new DataTransfer()")
    transfer.evaluate("transfer => transfer.items.add(new File(['<p>违约金为5%。</p>'], 'old.html'))")
    page.dispatch_event("[name=old]", "drop", {"dataTransfer": transfer})
    expect(page.locator("[name=old]")).to_have_value(re.compile(r"^\s*违约金为5%。\s*$"))


def test_a_link_in_a_report_stays_in_the_report(page):
    submit(page, "diff", old="违约金为5%。", new="违约金为8%。")
    report(page, "diff").locator("a.mark").first.click()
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
    expect(page.locator(".verdict h2")).to_have_text(CONTRADICTS)


def test_slow_work_shows_progress_and_can_be_cancelled(page):
    held = []
    page.route("**/diff?*", lambda route: held.append(route))
    page.route("**/progress?*", lambda route: route.fulfill(json={"done": 1, "total": 4}))
    submit(page, "diff", old="违约金为5%。", new="违约金为8%。")
    expect(page.locator("#diff progress")).to_have_attribute("value", "0.25")
    page.click("#diff .working button")
    expect(page.locator("#diff .working")).to_be_hidden()
    expect(notice(page)).to_be_hidden()
    held[0].abort()


def test_a_refusal_is_put_in_words(page):
    submit(page, "judge", text=" ", hypothesis="他来了。")
    expect(notice(page)).to_contain_text("empty")


def test_a_key_is_asked_for_and_a_stopped_service_is_noticed(page, command, pairs):
    with serving(command, "--api-key", "sesame") as url:
        page.goto(url)
        submit(page, "judge", text=pairs[0][0], hypothesis=pairs[0][1])
        expect(notice(page)).to_contain_text("API key")
        for wrong in "barley", "芝麻":
            page.fill("#key input", wrong)
            page.press("#key input", "Enter")
            expect(notice(page)).to_contain_text("key is wrong")
        page.fill("#key input", "sesame")
        page.press("#key input", "Enter")
        expect(page.locator(".verdict h2")).to_have_text(CONTRADICTS)
    page.click("#judge .main")
    expect(notice(page)).to_contain_text("cannot be reached")


def test_no_source_is_dropped_for_its_name_its_neighbour_or_haste(page):
    page.click("#tab-check")
    held = hold(page, "**/read?name=a.txt")
    files = [
        file("a.txt", "整机保修期为两年。"),
        file("scan.png", b"\x89PNG\r\n\x1a\n\0\0"),
        file("a.txt", "本机净重12公斤。"),
    ]
    page.set_input_files("[data-many] [type=file]", files)
    submit(page, "check", answer="整机保修期为两年。本机净重12公斤。")
    expect(page.locator("#check .working")).to_be_visible()
    held[0].continue_()
    page.unroute("**/read?name=a.txt")
    expect(report(page, "check")).to_contain_text("2 supported")
    expect(page.locator(".files .failed")).to_contain_text("picture")
    expect(notice(page)).to_contain_text("scan.png")
    expect(report(page, "check")).to_contain_text("were left out: scan.png")


def test_a_job_outlives_a_new_file_and_work_in_another_tab(page, pairs):
    held = hold(page, "**/check?*")
    submit(page, "check", source="整机保修期为两年。", answer="整机保修期为三年。")
    page.set_input_files("[data-many] [type=file]", file("b.txt", "本机净重12公斤。"))
    submit(page, "judge", text=pairs[0][0], hypothesis=pairs[0][1])
    expect(page.locator(".verdict h2")).to_have_text(CONTRADICTS)
    held[0].continue_()
    page.click("#tab-check")
    page.click("#check .outdated button")
    expect(report(page, "check")).to_contain_text("1 contradicted")


def test_inputs_outlive_an_example_and_a_reload_and_a_result_does_not_outlive_them(page):
    page.click("#tab-check")
    page.set_input_files("[data-many] [type=file]", file("a.txt", "整机保修期为两年。"))
    submit(page, "check", answer="整机保修期为三年。")
    expect(page.locator("#check .result")).to_be_visible()
    page.fill("[name=answer]", "整机保修期为两年。")
    expect(page.locator("#check .result")).to_be_hidden()
    for example in page.locator("#check .examples button").all():
        example.click()
    page.reload()
    page.click("#check .undo")
    expect(page.locator("[name=answer]")).to_have_value("整机保修期为两年。")
    page.click("#check .main")
    expect(report(page, "check")).to_contain_text("1 supported")


def test_a_switch_of_language_reaches_every_tab_and_asks_nothing(page):
    submit(page, "diff", old="违约金为5%。![图](a.png)", new="违约金为8%。![图](a.png)")
    expect(report(page, "diff")).to_contain_text("becomes")
    submit(page, "judge", text=" ", hypothesis="他来了。")
    expect(notice(page)).to_contain_text("empty")
    page.click("#tab-check")
    page.set_input_files("[data-many] [type=file]", file("a.html", "<p>保修两年。<img src=a.png></p>"))
    expect(page.locator(".files")).to_contain_text("pictures")
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request))
    page.click("#language")
    expect(page.locator(".files")).to_contain_text("图片")
    expect(page.locator("#judge .notice")).to_contain_text("内容为空")
    page.click("#tab-diff")
    expect(report(page, "diff")).to_contain_text("改为")
    assert not re.search("[a-z]{3}", report(page, "diff").inner_text())
    assert posted == []


def test_a_long_text_shows_its_evidence_and_no_label_is_cut_or_covered(page):
    news = "市交通运输局昨日宣布，全长三十八公里的地铁十二号线二期南延伸段工程将于年底开工，投资增长15%，客流增长5%。"
    submit(page, "judge", text="工人修好了屋顶。\n" * 60 + news, hypothesis="客流增长6%。")
    expect(page.locator("figcaption mark.contradicts").first).to_be_in_viewport()
    expect(page.locator(".graph").first).not_to_contain_text("屋顶")
    expect(page.locator(".graph .conflict")).to_have_text(["5%", "6%"])
    boxes = [label.bounding_box() for label in page.locator(".graph").first.locator("text").all()]
    frame = page.locator(".graph svg").first.bounding_box()
    assert all(frame["x"] <= box["x"] and box["x"] + box["width"] <= frame["x"] + frame["width"] for box in boxes)
    for a, b in combinations(boxes, 2):
        sides = ("x", "width"), ("y", "height")
        assert any(min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) < 2 for at, size in sides)


def test_versions_stand_clause_beside_clause_with_the_rest_folded(page):
    same = [f"借阅第{n}类图书须登记。" for n in range(1, 6)]
    versions = [*same, "押金为100元。"], ["为规范借阅，制定本办法。", *same, "押金为200元。"]
    old, new = ("\n".join(f"第{n}条 {text}" for n, text in enumerate(clauses, 1)) for clauses in versions)
    submit(page, "diff", old=old, new=new)
    body = report(page, "diff")
    expect(body.get_by_text(same[2]).first).to_be_hidden()
    body.locator("[rel=next]").click()
    expect(body.locator(":target .text")).to_contain_text(["第6条", "第7条"])
    submit(page, "diff", old=old, new=old)
    expect(report(page, "diff")).to_contain_text("identical")
