"""Cut paragraphs into sentences and measure how much of a statement a text holds."""

import re

from training.pairs.entities import tagged
from training.wikipedia import Paragraph


def title(paragraph: Paragraph) -> str:
    """Return the title without its disambiguation."""
    return re.sub(r"[\s_]*[(（].*", "", paragraph.title)


def is_whole(text: str) -> bool:
    """Say whether every bracket and quotation mark is closed."""
    return all(text.count(left) == text.count(right) for left, right in ("（）", "()", "《》", "「」", "“”", "『』"))


def sentences(paragraph: Paragraph) -> list[str]:
    """Return the complete sentences of moderate length."""
    text = re.sub(r"[（(][\s，,；：、]*[）)]", "", paragraph.text)
    found = (sentence.strip() for sentence in re.findall(r"[^。！？\n]+[。！？][」”]?", text))
    return [sentence for sentence in found if 8 <= len(sentence) <= 150 and is_whole(sentence)]


def bigrams(text: str) -> set[str]:
    """Return the pairs of neighbouring characters."""
    return {text[index : index + 2] for index in range(len(text) - 1)}


def coverage(statement: str, text: str) -> float:
    """Return the share of the content words of `statement`, by length, that `text` holds; a part counts half."""
    content = [word for word, tag in tagged(statement) if tag[0] not in "upcxyr" and word not in "是为有会被"]
    held = sum(len(word) if word in text else sum(char in text for char in word) / 2 for word in content)
    return held / max(1, sum(map(len, content)))
