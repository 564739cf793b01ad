"""Joins the event labels of data/events/wikipedia to their public sentences, as files that `yunhan eval` reads."""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

from training import public as public_data

LABELS = Path("data/events/wikipedia")
OUTPUT = Path("build/events")
CMRC = ("text/cmrc2018_train.json", "text/cmrc2018_dev.json", "text/cmrc2018_trial.json")


def sources(public: Path) -> Iterator[str]:
    """The paragraphs of CMRC 2018 and the sentences of GSDSimp dev."""
    for name in CMRC:
        for article in json.loads(public_data.file(public, name).read_bytes())["data"]:
            yield from (paragraph["context"] for paragraph in article["paragraphs"])
    for line in public_data.lines(public, "treebanks/zh_gsdsimp-ud-dev.conllu"):
        if line.startswith("# text = "):
            yield line.removeprefix("# text = ")


def brackets(event: str, sentence: str) -> str:
    spans = re.findall(r"\[(\d+)-(\d+) (\w+)\]", event)
    return "".join(f"[{sentence[int(start) : int(end)]} {role}]" for start, end, role in spans)


def joined(public: Path, part: str) -> Path:
    """Writes the `train` or `dev` part as corpus blocks, and returns the file."""
    by_digest = {public_data.digest(text): text for text in sources(public)}
    lines, sentence = [], ""
    for line in (LABELS / f"{part}.tsv").read_text(encoding="utf-8").splitlines():
        tag, _, field = line.partition("\t")
        if tag == "T":
            reference, _, added_stop = field.partition("\t")
            sentence = public_data.excerpt(reference, by_digest) + added_stop
        lines.append({"T": f"T\t{sentence}", "E": f"E\t{brackets(field, sentence)}"}.get(tag, line))
    OUTPUT.mkdir(parents=True, exist_ok=True)
    path = OUTPUT / f"wikipedia-{part}.tsv"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    public = parser.parse_args().public
    print(joined(public, "train"), joined(public, "dev"), sep="\n")


if __name__ == "__main__":
    main()
