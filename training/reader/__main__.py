"""Rebuilds crates/weights/reader.safetensors. It takes two hours on two cores, and goes on from its checkpoints."""

import argparse
import pickle
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from opencc import OpenCC
from transformers import AutoTokenizer

from training import public as public_data
from training.adapter.__main__ import DEVICE, EDGE_TOKENS, MODEL, REVISION
from training.mixture import mixture
from training.reader import answers, pairs, weights
from training.reader.batch import SUPPORTED, Pack
from training.reader.loss import from_words
from training.reader.network import Reader
from training.reader.train import train

RANK = 16
PAIRS_RATE, ANSWERS_RATE = 6e-4, 6e-4
# The share of each source of pairs that the first stage sees; of any other, all.
SHARES = {"talk": 0.3, "fiction": 0.3, "telephone": 0.15, "wikipedia": 0.25, "values": 0.5, "grammar": 0.2, "slots": 0}


def kept(path: Path, make: Callable[[], list[Pack]]) -> list[Pack]:
    """A stage's data stays beside its checkpoint, so that it goes on with the same."""
    if not path.exists():
        made = pickle.dumps(make())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(made)
    packs: list[Pack] = pickle.loads(path.read_bytes())
    return packs


def pair_packs(public: Path) -> list[Pack]:
    tokenizer, simplifier, chooser = (
        AutoTokenizer.from_pretrained(MODEL, revision=REVISION),
        OpenCC("t2s"),
        random.Random(0),
    )
    spare = tokenizer.convert_tokens_to_ids(EDGE_TOKENS)

    def tokenize(text: str) -> list[int]:
        ids: list[int] = tokenizer.encode(simplifier.convert(text).lower().rstrip("。"), add_special_tokens=False)
        return ids[1:] if ids[:1] == spare else ids

    packs: list[Pack] = []
    for name, source in mixture(public).items():
        found = pairs.packs(source, tokenize, chooser)
        packs += found[: int(len(found) * SHARES.get(name, 1))]
    return chooser.sample(packs, len(packs))


@torch.no_grad()
def report(reader: Reader, packs: list[Pack]) -> str:
    """The reader by itself. `yunhan eval` gives the published figures."""
    odds: dict[bool, list[float]] = {True: [], False: []}
    for pack in packs:
        reading = reader(pack)
        each = zip(pack.queries, reading.logits, reading.words.split([len(q.ids) for q in pack.queries]), strict=True)
        for query, logits, words in each:
            mean = (logits.log_softmax(0) + from_words(words[query.own]).log_softmax(0)) / 2
            odds[query.verdict[SUPPORTED] == 1].append(float(mean[1:].logsumexp(0) - mean[0]))
    sound, faulty = torch.tensor(odds[True]), torch.tensor(odds[False])
    area = (faulty[:, None] > sound).float().mean()
    flagged, caught = ((some > 0).float().mean() for some in (sound, faulty))
    return f"AUC {area:.3f}, sound flagged {flagged:.3f}, faulty caught {caught:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/reader"), help="empty it to start afresh")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--start", type=Path, help="a reader to go on from, in place of the stage on pairs")
    parser.add_argument("--seed", type=int, default=0, help="of the first epoch's order and variants")
    parser.add_argument("--new", nargs="+", default=[], help="how the ids begin of the answers that --start lacks")
    parser.add_argument("--replay", type=float, default=1.0, help="the share of the other answers in each epoch")
    parser.add_argument("--frozen", type=int, default=0, help="how many of the lowest layers stay as they are")
    parser.add_argument("--rate", type=float, default=ANSWERS_RATE, help="of the stage on answers")
    parser.add_argument("--output", type=Path, default=weights.READER)
    args = parser.parse_args()
    folder, public = args.checkpoints, args.public
    torch.manual_seed(0)
    reader = Reader(weights.adapted_base(), RANK).to(DEVICE)
    tuning = kept(folder / "tuning.pickle", lambda: answers.tuning(public))
    if args.start:
        weights.load(reader, args.start)
    else:
        packs = kept(folder / "pairs.pickle", lambda: pair_packs(public))
        train(reader, packs, PAIRS_RATE, folder / "pairs.pt", lambda: report(reader, tuning))
    reader.layers[: args.frozen].requires_grad_(False)
    seeds = range(args.seed, args.seed + args.epochs)
    make = partial(answers.epoch, public, new=tuple(args.new), replay=args.replay)
    epochs = (kept(folder / f"answers-{seed}.pickle", partial(make, seed)) for seed in seeds)
    packs = [pack for epoch in epochs for pack in epoch]
    train(reader, packs, args.rate, folder / "answers.pt", lambda: report(reader, tuning))
    weights.save(reader, args.output)


if __name__ == "__main__":
    main()
