"""Python gives the command's results, and the wheel installs the same command."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest

import yunhan

OLD = "整机保修期为两年。\n电池保修期为六个月。\n运费由甲方承担。\n"
NEW = "整机保修期为两年。\n电池保修期为九个月。\n运费由甲方负担。\n本合同一式两份。\n"
INSTALLED = Path(sysconfig.get_path("scripts")) / "yunhan"


def results(output, *echoed):
    """The command's rows, without the input that it repeats in them."""
    rows = map(json.loads, output.splitlines())
    return [{key: value for key, value in row.items() if key not in ("id", *echoed)} for row in rows]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize(("labels", "lang"), [("five", "en"), ("three", "zh")])
def test_judge(run, pairs, tmp_path, labels, lang):
    rows = write_rows(tmp_path / "pairs.jsonl", [{"text": t, "hypothesis": h} for t, h in pairs])
    output = run("judge", "-m", "fast", "-i", rows, "-f", "jsonl", "--labels", labels, "--lang", lang, "--explain")
    judgements = yunhan.Judge("fast", labels=labels, lang=lang).judge_all(pairs)
    assert [{**j.to_dict(), "explanation": j.explain()} for j in judgements] == results(output, "text", "hypothesis")


def test_events(run, judge, pairs):
    text = pairs[0][0]
    assert [judge.events(text).to_dict()] == results(run("events", text, "-f", "jsonl"), "text")
    assert judge.events(text).to_svg() == run("events", text, "-f", "svg").strip()


def test_check(run, judge, tmp_path):
    rows = [{"source": OLD, "answer": NEW}, {"source": [OLD], "answer": "三年。", "question": "整机保修期为多久？"}]
    output = run("check", "-m", "fast", "-i", write_rows(tmp_path / "rows.jsonl", rows), "-f", "jsonl")
    assert [check.to_dict() for check in judge.check_all(rows)] == results(output, "source", "answer", "question")


def test_diff(run, judge, tmp_path):
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    old.write_text(OLD, encoding="utf-8")
    new.write_text(NEW, encoding="utf-8")
    diff = judge.diff(old, new)
    assert len(diff.changes) == 3
    records = results(run("diff", "-m", "fast", old, new, "-f", "jsonl"))
    assert [change | {"skipped": diff.skipped} for change in diff.changes] == records
    assert diff.to_html() == run("diff", "-m", "fast", old, new, "-f", "html")


def test_the_wheels_command(run, pairs):
    arguments = ["judge", "-m", "fast", "-f", "jsonl", *pairs[0]]
    assert subprocess.check_output([INSTALLED, *arguments], encoding="utf-8") == run(*arguments)
    assert yunhan.__version__ in subprocess.check_output([INSTALLED, "--version"], encoding="utf-8")
    refused = subprocess.run([INSTALLED, "judge", "--no-such-option"], capture_output=True, encoding="utf-8")
    assert refused.returncode == 3
    assert "--no-such-option" in refused.stderr
