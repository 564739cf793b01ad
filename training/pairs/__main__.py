"""Write the generated pairs as JSON lines, one file a generator."""

import argparse
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from random import Random

from training.pairs import grammar, slots, values, wikipedia
from training.pairs.pair import Pair

CORPUS = Path(__file__).resolve().parents[2] / "data" / "corpus" / "train"


def main() -> None:
    """Run the generators that the command line asks for."""
    generators: dict[str, Callable[[Random], list[Pair]]] = {
        "wikipedia": lambda rng: wikipedia.generate(rng, arguments.public, 18_000),
        "values": lambda rng: values.generate(rng, CORPUS, 7_000),
        "grammar": lambda rng: grammar.generate(rng, 9_000),
        "slots": lambda rng: slots.generate(rng, 6_000),
    }
    parser = argparse.ArgumentParser(prog="python -m training.pairs", description=__doc__)
    parser.add_argument("--public", type=Path, required=True, help="folder that holds text/ and events/")
    parser.add_argument("--output", type=Path, required=True, help="folder to write NAME.jsonl into")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=list(generators), help="write this file alone")
    arguments: argparse.Namespace = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name in [arguments.only] if arguments.only else generators:
        pairs = generators[name](Random(f"{name}:{arguments.seed}"))
        path = arguments.output / f"{name}.jsonl"
        path.write_text("".join(json.dumps(asdict(pair), ensure_ascii=False) + "\n" for pair in pairs), "utf-8")
        print(f"{path}: {len(pairs)} pairs")


if __name__ == "__main__":
    main()
