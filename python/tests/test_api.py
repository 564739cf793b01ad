"""The Python interface and its errors."""

import datetime
import json
import math
from xml.etree import ElementTree

import numpy
import pytest

import yunhan

SOURCE = "整机保修期为两年。电池保修期为六个月。"
ANSWER = "整机保修期为两年。电池保修期为九个月。"


def test_a_contradiction_names_the_values(judge, pairs):
    judgement = judge.judge(*pairs[0])
    assert judgement.label == "C"
    assert judgement.probability == max(judgement.probabilities.values())
    assert sum(judgement.probabilities.values()) == pytest.approx(1, abs=1e-4)
    finding = judgement.findings[0]
    assert (finding["text"]["text"], finding["hypothesis"]["text"]) == ("1982年", "1983年")
    assert judge(*pairs[0]) == judgement


def test_positions_index_python_strings(judge, pairs):
    text, hypothesis = pairs[3]
    finding = judge.judge(text, hypothesis).findings[0]
    for side, span in (text, finding["text"]), (hypothesis, finding["hypothesis"]):
        assert side[span["start"] : span["end"]] == span["text"] != ""


@pytest.mark.parametrize(("labels", "label"), [("five", "C"), ("three", "contradiction"), ("two", "N")])
def test_labels(judge, pairs, labels, label):
    assert judge.judge(*pairs[0], labels=labels).label == label
    assert yunhan.Judge("fast", labels=labels).judge(*pairs[0]).label == label


def test_today_fixes_relative_dates():
    judge = yunhan.Judge("fast", today=datetime.date(2020, 5, 1))
    assert [value["normal"] for value in judge.events("公司去年上市。").values] == ["2019"]


def test_a_batch_takes_tuples_dicts_generators_and_arrays(judge, pairs):
    singly = [judge.judge(*pair) for pair in pairs]
    assert judge.judge_all(pairs) == singly
    assert judge.judge_all({"text": t, "hypothesis": h, "text_events": math.nan} for t, h in pairs) == singly
    assert judge.judge_all(numpy.array(pairs)) == singly
    assert judge.judge_all([]) == []


def test_given_events_replace_the_labellers(judge):
    pair = {"text": "林岫生于泉州。", "hypothesis": "林岫生于泉州。", "text_events": ["[林岫 A][生于 EP][泉州 Go]"]}
    events = judge.judge_all([pair])[0].explain()["text"]["events"]
    assert [event["brackets"] for event in events] == pair["text_events"]


def test_a_bad_pair_is_raised_with_its_position_or_kept(judge, pairs):
    with pytest.raises(yunhan.InputError, match="pair 1.*empty"):
        judge.judge_all([pairs[0], (" ", "他来了。")])
    good, *bad = judge.judge_all([pairs[0], ("", "他来了。"), ("他来了。", None), (math.nan, "他")], errors="keep")
    assert (good.label, good.error) == ("C", None)
    assert [list(judgement.to_dict()) for judgement in bad] == [["error"]] * 3
    assert bad[0].probability == 0
    with pytest.raises(yunhan.InputError, match="pair 1.*must be strings"):
        judge.judge_all([pairs[0], ("他来了。", 3)])


def test_feedback_says_what_the_sources_lack():
    check = yunhan.Judge("fast", lang="zh").check([], "周一免费。")
    assert check.feedback.startswith("[unsupported] 周一免费。 (来源没有说“")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda judge: judge.judge("", "他来了。"), "empty"),
        (lambda judge: judge.judge(None, "他来了。"), "must be strings"),
        (lambda judge: judge.judge("他" * 200_001, "他来了。"), "at most 200000"),
        (lambda judge: judge.judge("他来了。", "他来了。", labels="four"), "three"),
        (lambda judge: judge.judge_all(["你好", "再见"]), "a pair is"),
        (lambda judge: judge.judge_all([("一", "二", "三")]), "a pair is"),
        (lambda judge: judge.judge_all([None]), "a pair is"),
        (lambda judge: judge.judge_all([], errors="ignore"), "keep"),
        (lambda judge: judge.events(" "), "empty"),
        (lambda judge: judge.check([""], ANSWER), "source"),
        (lambda judge: judge.check({"id": "a"}, ANSWER), "page_content"),
        (lambda judge: judge.check(SOURCE, ANSWER, min_probability=2), "probab"),
        (lambda judge: judge.check_all([{"source": SOURCE}]), "no answer"),
        (lambda judge: judge.check_all([{"source": s, "answer": ANSWER} for s in (SOURCE, "")]), "row 1"),
        (lambda _: yunhan.Judge("fast", lang="fr"), "zh"),
        (lambda _: yunhan.Judge("fast", today="soon"), "YYYY-MM-DD"),
        (lambda _: yunhan.Judge("fast", threads=-1), "threads"),
    ],
)
def test_bad_input_is_a_value_error(judge, call, message):
    with pytest.raises(yunhan.InputError, match=message) as raised:
        call(judge)
    assert isinstance(raised.value, ValueError)


def test_missing_and_damaged_files(judge, tmp_path):
    with pytest.raises(OSError, match="absent.txt"):
        judge.check(tmp_path / "absent.txt", ANSWER)
    with pytest.raises(yunhan.ModelError, match="absent.model"):
        yunhan.Judge(tmp_path / "absent.model")
    (tmp_path / "damaged.model").write_bytes(b"not a model")
    with pytest.raises(yunhan.ModelError, match="damaged.model"):
        yunhan.Judge(tmp_path / "damaged.model")


def test_predict_is_a_cross_encoders(judge, pairs):
    logits = judge.predict(pairs, batch_size=8, show_progress_bar=False)
    assert (logits.shape, logits.dtype) == ((len(pairs), 3), numpy.float32)
    assert [judge.config.id2label[column] for column in logits[:2].argmax(axis=1)] == ["contradiction", "entailment"]
    numpy.testing.assert_allclose(numpy.exp(logits), judge.predict(pairs, apply_softmax=True), atol=1e-6)
    assert judge.predict(pairs[0], convert_to_numpy=False) == logits[0].tolist()
    assert judge.predict([]).shape == (0, 3)


def test_check_takes_texts_paths_and_dicts(judge, tmp_path):
    path = tmp_path / "保修.txt"
    path.write_text(SOURCE, encoding="gb18030")
    for source, name in (SOURCE, "1"), (path, str(path)), (["今天下雨。", {"id": "faq", "text": SOURCE}], "faq"):
        check = judge.check(source, ANSWER)
        assert [claim["verdict"] for claim in check.claims] == ["supported", "contradicted"]
        assert check.claims[1]["evidence"][0]["source"] == name
        assert (check.score, check.counts["contradicted"]) == (0.5, 1)


def test_a_string_is_never_a_path(judge, tmp_path):
    path = tmp_path / "source.txt"
    path.write_text(SOURCE, encoding="utf-8")
    assert judge.check(str(path), ANSWER).counts["supported"] == 0


def test_diff(judge):
    assert [change["change"] for change in judge.diff(SOURCE, ANSWER).changes] == ["conflict"]
    assert judge.diff(SOURCE, SOURCE).changes == []


def test_results_are_plain_data_and_draw_themselves_safely(judge):
    old, new = "<script>甲</script>买了3本书。", "<script>甲</script>买了5本书。"
    judgement, events = judge.judge(old, new), judge.events(old)
    assert judgement._repr_html_().count("<svg") == 2
    assert ElementTree.fromstring(events._repr_svg_()).tag.endswith("svg")
    for result in judgement, events, judge.check(old, new), judge.diff(old, new):
        assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
        assert "<script" not in (result._repr_svg_() if result is events else result._repr_html_())
