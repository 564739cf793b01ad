"""Rebuilds crates/yunhan/resources/fast.model. It takes about five minutes."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from training import public as public_data
from training.library import yunhan
from training.mixture import mixture

FOLDER = Path("build/mixture")
# How many times each source is gone over in an epoch; any other, once.
REPEATS = {"corpus": 5, "claims": 3, "wikipedia": 2}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    parser.add_argument("--output", default="crates/yunhan/resources/fast.model")
    args = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    inputs = []
    for name, pairs in mixture(args.public).items():
        path = FOLDER / f"{name}.jsonl"
        path.write_text("".join(json.dumps(asdict(pair), ensure_ascii=False) + "\n" for pair in pairs))
        inputs += [str(path)] * REPEATS.get(name, 1)
    yunhan("train", "--recipe", "fast", "--output", args.output, "--input", *inputs)


if __name__ == "__main__":
    main()
