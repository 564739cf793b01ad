"""Turn a question and its answer into statements."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from training.pairs.entities import INEXACT, NUMBER, OPEN_LIST, other_number, rivals, tagged
from training.pairs.pair import CONTRADICTION, ENTAILMENT, NEUTRAL, Pair
from training.pairs.passages import bigrams, coverage, is_whole, sentences, title
from training.wikipedia import Paragraph, Question

QUESTION_WORD = re.compile(r"[哪那]一|哪|谁|[什甚]么|何|多少|几|多[大长高久远重深宽]|怎|吗|是否|请问|啥")
ASKS = {
    "time": r"(?:[西公]元)?(?:[什甚]么时[候间期]|何时|[哪何]一?个?(?:年份|年代|年|时期|时间|时候|天|世纪)|几年(?=时))",
    "person": r"谁|何人|[什甚]么人(?![物种群口士员才])|哪一?[位个]人物?(?![种群口士员])",
    "place": r"哪里|哪儿|何处|何地(?![区方点])|(?:[什甚]么|哪一?个)地[方点]|(?<=[在于])哪$",
    "amount": r"多少|几|多[长久]时间|多[大长高久远重深宽]$",
    "which": r"哪一?[个位种条座家项部本首支所间款类场门名张艘]|哪一",
    "what": r"[什甚]么|(?<=[为是])何$|何种",
}
TIME = re.compile(r"[年月日代朝期纪]$")
AMOUNT = re.compile(r"[约第]?[\d一二两三四五六七八九十百][\d.,一二三四五六七八九十百千万亿多余]*(.{0,4})")


@dataclass(frozen=True)
class Statement:
    """A question with a gap where its question word stood; answers of one `sort` can fill the same gap."""

    before: str
    answer: str
    after: str
    sort: str

    def stating(self, answer: str) -> str:
        """Return the statement with `answer` in the gap."""
        return f"{self.before}{answer}{self.after}。"


def _drop_head(ask: str, answer: str, after: str) -> tuple[str, str] | None:
    """Split the noun that 哪个 or 什么 governs from the rest, or return None where its end is unclear."""
    following = tagged(after)
    if not following or (ask == "what" and following[0][1][0] in "puc"):
        return "", after
    (head, tag), rest = following[0], following[1:]
    if not tag.startswith("n") or (rest and rest[0][1][0] not in "pucdv") or (rest and rest[0][1] == "vn"):
        return None
    if answer.endswith(head[-1]) or (ask == "which" and (answer in rivals() or len(head) > 1)):
        return head, after[len(head) :]
    return None


def statement(question: Question) -> Statement | None:
    """Put the answer in place of the question word, or return None where that gives no clean statement."""
    text, answer = re.sub(r"^请问|呢?[?？。\s]*$", "", question.text), question.answer.rstrip("。")
    if not 2 <= len(answer) <= 16 or re.search(r"[，。；：（(]", answer) or not is_whole(answer):
        return None
    if re.search(r"[?？]|为[什甚]么.|为何.|因为?[什甚]么|么样|做[什甚]么|原因|几乎|除了|任何|[了有]$", text):
        return None
    if re.search(r"[是为]$", text) and not QUESTION_WORD.search(text):
        text += "什么"
    for ask, pattern in ASKS.items():
        if not (match := re.search(pattern, text)):
            continue
        before, after, sort = text[: match.start()], text[match.end() :], ask
        if ask in ("time", "place"):
            answer = re.sub(r"^(?:位于|在|于)", "", answer)
        if ask == "time" and not TIME.search(answer):
            return None
        if ask == "amount":
            if not (amount := AMOUNT.fullmatch(answer)):
                return None
            if before.endswith(("第", "约")):
                answer = answer.removeprefix(before[-1])
            if after.startswith(amount[1]):
                after = after[len(amount[1]) :]
            elif after and (after[0] in "个年岁人名位次种条座" or len(after) < 4):
                return None
        if ask in ("which", "what"):
            if not (split := _drop_head(ask, answer, after)):
                return None
            head, after = split
            sort = "person" if match[0].endswith("位") else f"{head}:{answer[-1] if head else answer[-2:]}"
        if ask == "place":
            sort = f"place:{answer[-1]}"
        rest = f"{before}|{after}"
        if QUESTION_WORD.search(rest) or len(rest) < 7 or before[-1:] == answer[0] or after[:1] == answer[-1]:
            return None
        if answer in rest or (len(answer) > 5 and bigrams(answer) & bigrams(rest)):
            return None
        if ask != "amount" and re.search(r"[是于在由被了]|^[为以因有用从与将把对]|的$", answer):
            return None
        return Statement(before, answer, after, sort)
    return None


def _is_name(answer: str) -> bool:
    return bool(re.fullmatch(r"\w{2,6}(?:·\w{2,6})+", answer)) or (
        len(answer) == 3 and answer[0] in "王李张刘陈杨黄赵吴周徐孙朱胡郭何林罗郑梁谢许邓冯曹曾彭萧蔡潘袁蒋杜叶苏吕"
    )


def _is_listed(answer: str, text: str) -> bool:
    """Say whether the text gives the answer as one of several."""
    joined = re.search(f"[和与及]{re.escape(answer)}|{re.escape(answer)}[和与及]", text)
    return bool(joined) or any(answer in clause and OPEN_LIST.search(clause) for clause in text.split("，"))


def _wrong_answer(rng: Random, made: Statement, text: str, answers: dict[str, list[str]]) -> str | None:
    """Pick an answer that cannot be true beside the right one."""
    answer = made.answer
    if re.search(r"之一|其中|以及|还|包括|、|[和与及或]$", made.before) or re.search("之一|^[等和与及]", made.after):
        return None
    if numbers := list(NUMBER.finditer(answer)):
        if INEXACT.search(made.stating(answer)) or re.search(f"[约近过逾少]{re.escape(answer)}", text):
            return None
        number = rng.choice(numbers)
        options = [answer[: number.start()] + other_number(rng, number) + answer[number.end() :]]
    elif _is_listed(answer, text):
        return None
    elif answer in rivals():
        options = rivals()[answer]
    elif made.sort == "person":
        options = [name for name in answers["person"] if _is_name(answer) and _is_name(name)]
        options = [name for name in options if ("·" in name) == ("·" in answer) and name[-2:] not in text]
    elif ":" in made.sort and not re.search("[、和与及的]", answer):
        options = [o for o in answers[made.sort] if o[:2] not in text and abs(len(o) - len(answer)) < 3]
    else:
        return None
    options = [option for option in options if option not in text and option not in made.stating(answer)]
    return rng.choice(options) if options else None


def generate(rng: Random, paragraphs: list[Paragraph]) -> Iterator[Pair]:
    """Yield each clean statement against its evidence, with a wrong answer, and against another sentence."""
    found = [(p, made) for p in paragraphs for question in p.questions if (made := statement(question))]
    answers: dict[str, list[str]] = defaultdict(list)
    for _, made in found:
        if not re.search("[、和与及的]", made.answer):
            answers[made.sort].append(made.answer)
    for paragraph, made in found:
        name, parts, true = title(paragraph), sentences(paragraph), made.stating(made.answer)
        rest = f"{made.before}，{made.after}"
        holding = [index for index, part in enumerate(parts) if made.answer in part]
        if not holding:
            continue
        index = max(holding, key=lambda at: coverage(rest, name + parts[at]))
        evidence = parts[index]
        if index and len(parts[index - 1] + evidence) < 170:
            gain = coverage(rest, name + parts[index - 1] + evidence) - coverage(rest, name + evidence)
            if gain > 0.1 or rng.random() < 0.1:
                evidence = parts[index - 1] + evidence
        prefix = f"{name}：" if (name in true and name not in evidence) or rng.random() < 0.4 else ""
        text = prefix + evidence
        names = re.findall(r"\d+|[A-Za-z]+", rest) + [w for w, tag in tagged(rest) if tag in ("nr", "ns", "nt", "nrt")]
        if coverage(rest, text) < 0.77 or any(word not in text for word in names):
            continue
        yield Pair(text, true, ENTAILMENT, "answer")
        for _ in range(2):
            if wrong := _wrong_answer(rng, made, text, answers):
                yield Pair(text, made.stating(wrong), CONTRADICTION, "wrong-answer")
        others = [
            part
            for part in parts
            if part not in evidence
            and not bigrams(made.answer) & bigrams(prefix + part)
            and coverage(rest.replace(name, ""), part) < 0.6
        ]
        if others:
            other = max(others, key=lambda part: coverage(rest, part) + rng.random() / 2)
            following = parts[parts.index(other) + 1 :][:1]
            if evidence != parts[index] and following and following[0] in others and len(other + following[0]) < 170:
                other += following[0]
            claim = made.stating(wrong) if wrong and wrong not in other and rng.random() < 0.3 else true
            yield Pair(prefix + other, claim, NEUTRAL, "answer-absent")
