"""Cut claims out of sentences and edit them as a fact-checking set would."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from training.pairs.entities import INEXACT, NUMBER, OPEN_LIST, antonyms, other_number, rivals, tagged
from training.pairs.pair import CONTRADICTION, ENTAILMENT, NEUTRAL, Pair
from training.pairs.passages import bigrams, coverage, is_whole, sentences, title
from training.wikipedia import Paragraph

# Openings of a clause that leaves its subject out.
PREDICATE = re.compile(
    r"是|为一|位于|位在|坐落|座落|地处|属于|隶属|出?生于|毕业于|[又亦也]?[简俗通旧古别]?称[为作]?(?!霸)|[又原本别]名|曾[任经在于为]|现[任为]|担任"
    r"|(?:主要)?分布[于在]|栖息[于在]|生长[于在]|原产|(?:成立|创立|始建|创建|建|发行|发表)于|于\d+年|由(?!于|此)|拥有|设有|共有"
    r"|全长|总?面积|占地|人口|海拔|体长|\d+年(?:\d+月)?(?:\d+日)?(?:毕业|出生|加入|获|成立|建成|启用|当选|出任|升任|任)"
)
# A clause with one of these is not asserted, or does not stand alone.
DEPENDENT = re.compile(
    r"如果|若|假|虽|尽管|即使|无论|不论|只要|只有|除|由于|因|为了|随[着著]|认为|认定|以为|据|传说|相传|指出|表示|声称|说|可能|不[但仅]|一旦|[：:“「？]"
)
UNFINISHED = re.compile(r"(?:[时后前中上下内来起间初末称]|前夕|之际|方面|而言|为例|开始|时期|时候)$")
MAIN_VERB = re.compile(
    "是|位于|属于|成为|拥有|共有|设有|获得|具有|了|有|称为|担任|出任|达到|高达|宣布|决定|采用|来自|改为|改名|被|曾|可以|占"
)
NEGATIONS = {
    "是": ("不是", "并非", "并不是"),
    "位于": ("不位于", "不在", "并非位于"),
    "属于": ("不属于", "并不属于"),
    "拥有": ("没有", "并未拥有"),
    "设有": ("未设", "没有"),
    "具有": ("不具有", "没有"),
    "可以": ("不可以", "不能", "无法"),
    "能够": ("不能", "无法"),
    "成为": ("没有成为", "未能成为"),
    "获得": ("没有获得", "未获得"),
    "曾": ("不曾", "从未", "未曾"),
    "曾经": ("不曾", "从未"),
    "需要": ("不需要", "无需"),
    "没有": ("有",),
    "不是": ("是",),
    "不能": ("能",),
    "无法": ("可以",),
}


@dataclass(frozen=True)
class Claim:
    """Clauses of `sentence` that are true of `subject`, which is empty where the clauses bring their own."""

    sentence: str
    subject: str
    clauses: tuple[str, ...]

    def stating(self, *clauses: str) -> str:
        """Return the clauses as a sentence."""
        return self.subject + "，".join(clauses) + "。"


def _is_clean(clause: str) -> bool:
    if re.search("[是为]指?(?:[^的]*一[^的]?)?(?:位于|起自|由|以|于|在|从)[^的]*$|[,;]\\D|^[^一-龥\\w《]", clause):
        return False
    return 5 <= len(clause) <= 40 and is_whole(clause) and not (DEPENDENT.search(clause) or UNFINISHED.search(clause))


def _stands_alone(clause: str) -> bool:
    """Say whether the clause opens with a name or noun and has a main verb."""
    tags = tagged(clause)
    while tags and (tags[0][0].isdigit() or tags[0][0] in ("年", "月", "日", "在")):
        tags = tags[1:]
    dated = re.search(r"\d[年月日](?![的代间])", clause) and any(tag == "v" for _, tag in tags[-4:])
    return (
        len(clause) >= 10
        and len(tags) > 2
        and tags[0][1].startswith("n")
        and len(tags[0][0]) > 1
        and (bool(dated) or any(MAIN_VERB.fullmatch(word) for word, _ in tags[1:-1]))
        and not any(tag == "r" or word in ("则", "也", "亦", "又", "还", "却", "才", "便") for word, tag in tags)
    )


def _claims(name: str, sentence: str, subject_known: bool) -> Iterator[Claim]:
    """Yield the claims of a sentence. With `subject_known`, a missing subject is taken to be `name`."""
    clauses = re.split("[，；]", re.sub(r"[（(][^（()）]*[）)]", "", sentence[:-1]))
    opening = re.match(f"《?{re.escape(name)}》?", clauses[0])
    rest = [clauses[0][opening.end() :], *clauses[1:]] if opening else clauses
    about: list[str] = []
    for index, clause in enumerate(rest if opening or subject_known else []):
        if not clause:
            continue
        own_verb = opening and not index and tagged(clause)[0][1] in ("v", "p", "d") and _stands_alone(clauses[0])
        if not (PREDICATE.match(clause) or own_verb) or DEPENDENT.search(clause):
            break
        if _is_clean(clause) and not (clause[0] in "由于" and not tagged(clause)[-1][1].startswith("v")):
            about.append(clause)
    subject = opening[0] if opening else name
    for index, clause in enumerate(about):
        yield Claim(sentence, subject, (clause,))
        if index:
            yield Claim(sentence, subject, (about[index - 1], clause))
    if about:
        return
    for index, clause in enumerate(clauses):
        if DEPENDENT.search(clause):
            break
        dated = index == 1 and re.fullmatch(r"(?:在|公元|西元)?\d+年[\d月日]*", clauses[0])
        whole = f"{clauses[0]}，{clause}" if dated else clause
        if not (_is_clean(clause) and _stands_alone(whole.replace("，", ""))):
            continue
        if (dated or not index or name in clause) and not any(re.search("[不没未无]", c) for c in clauses[:index]):
            yield Claim(sentence, "", (whole,))


def _edits(rng: Random, clause: str, name: str, sentence: str) -> Iterator[tuple[str, str]]:
    """Yield the kind and the result of each edit that makes the clause false."""
    fixed = [match.span() for match in re.finditer(f"{re.escape(name)}|《.*?》", clause)]
    exclusive = not OPEN_LIST.search(clause.replace("之一", "")) and not re.search("[和与及]|分布|称|名", clause)
    changes: list[tuple[str, int, str, str]] = []
    if not INEXACT.search(clause):
        changes += [("number", match.start(), match[0], other_number(rng, match)) for match in NUMBER.finditer(clause)]
    start = 0
    for word, _ in tagged(clause):
        before, after = clause[:start], clause[start + len(word) :]
        if (
            exclusive
            and word in rivals()
            and sentence.count(word) == 1
            and not re.match("帝国|王国|仔|.{2,3}[省州]", after)
        ):
            changes.append(("entity", start, word, rng.choice(rivals()[word])))
        if word in antonyms() and not re.search("、|[不没未无]", clause.replace(word, "")):
            changes.append(("antonym", start, word, antonyms()[word]))
        main = (
            not re.search("[不没未无是都也还就均皆只才已正最要于而但可乃仍便即般常别其]", before)
            and after[:1] not in "了的过"
        )
        if (
            word in NEGATIONS
            and main
            and not INEXACT.search(clause)
            and (not start or word == "是" or "的" not in after)
        ):
            changes.append(("negation", start, word, rng.choice(NEGATIONS[word])))
        start += len(word)
    for kind, start, old, new in changes:
        if (kind == "negation" or new not in sentence) and not any(left <= start < right for left, right in fixed):
            yield kind, clause[:start] + new + clause[start + len(old) :]


def _is_open(clause: str, text: str, name: str) -> bool:
    """Say whether `text` leaves the clause undecided: little overlap, and no predicate in common."""
    shares_predicate = any(
        re.search(pattern, clause) and re.search(pattern, text)
        for pattern in (
            "位于|位在|[坐座]落|地处",
            "生于|出生",
            "成立|创[立建办]|建于",
            "面积|占地",
            "人口",
            "分布",
            "属",
        )
    )
    return not shares_predicate and coverage(clause.replace(name, ""), text) < 0.45


def generate(rng: Random, paragraphs: list[Paragraph]) -> Iterator[Pair]:
    """Yield claims as they stand, made false, and joined to what another sentence says."""
    for paragraph in paragraphs:
        name, parts = title(paragraph), sentences(paragraph)
        known = bool(parts) and parts[0].lstrip("《").startswith(name)
        claims = [c for index, part in enumerate(parts) for c in _claims(name, part, known and index < 3)]
        for claim in claims:
            prefix = f"{name}：" if (claim.subject and name not in claim.sentence) or rng.random() < 0.45 else ""
            text, true = prefix + claim.sentence, claim.stating(*claim.clauses)
            if true == text:
                continue
            yield Pair(text, true, ENTAILMENT, "claim")
            clause = rng.choice(claim.clauses)
            edits = list(dict.fromkeys(edit for _ in range(2) for edit in _edits(rng, clause, name, text)))
            for kind, edited in rng.sample(edits, min(2, len(edits))):
                false = true.replace(clause, edited)
                # Editing the text instead keeps the marks of an edit from giving the label away.
                if kind in ("negation", "antonym") and text.count(clause) == 1 and rng.random() < 0.4:
                    yield Pair(text.replace(clause, edited), true, CONTRADICTION, kind)
                    yield Pair(text.replace(clause, edited), false, ENTAILMENT, "edited-claim")
                else:
                    yield Pair(text, false, CONTRADICTION, kind)
            added = [
                other.clauses[0]
                for other in claims
                if claim.subject and other.subject and _is_open(other.clauses[0], text, name)
            ]
            if added:
                both = rng.sample([clause, rng.choice(added)], 2)
                yield Pair(text, claim.stating(*both), NEUTRAL, "added-clause")
            elif apart := [c for c in claims if c.sentence != claim.sentence and _is_open(c.clauses[0], text, name)]:
                extra = rng.choice(apart)
                if len(claim.clauses) == 1 and rng.random() < 0.4:
                    yield Pair(text, f"{true[:-1]}，{extra.stating(extra.clauses[0])}", NEUTRAL, "added-clause")
            others = [p for p in parts if all(_is_open(c, prefix + p, name) for c in claim.clauses)]
            if others:
                other = max(others, key=lambda part: len(bigrams(part) & bigrams(true)) + 4 * rng.random())
                stated = true.replace(clause, rng.choice(edits)[1]) if edits and rng.random() < 0.45 else true
                yield Pair(prefix + other, stated, NEUTRAL, "claim-absent")
