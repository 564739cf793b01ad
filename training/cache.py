"""Keeps prepared data under build/, for as long as nothing that it was made from changes."""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

FOLDER = Path("build/cache")
# What any preparation may depend on: the data, the recipes and the library that they run.
INPUTS = ("data", "training", "crates/yunhan/src", "crates/yunhan/examples", "crates/yunhan/resources", "Cargo.lock")
# The classifiers prepare nothing.
UNUSED = ("fast.model", "accurate.claims", "fast.claims")


def key(public: Path) -> str:
    digest = hashlib.sha256()
    for root in (*map(Path, INPUTS), public):
        for path in sorted([root, *root.rglob("*")]):
            if path.is_file() and path.suffix != ".pyc" and path.name not in UNUSED:
                digest.update(path.relative_to(root).as_posix().encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


def cached(name: str, public: Path, make: Callable[[], T]) -> T:
    path = FOLDER / f"{name}-{key(public)}.pickle"
    if not path.exists():
        made = pickle.dumps(make())
        FOLDER.mkdir(parents=True, exist_ok=True)
        for stale in FOLDER.glob(f"{name}-*.pickle"):
            stale.unlink()
        path.with_suffix(".partial").write_bytes(made)
        path.with_suffix(".partial").rename(path)
    loaded: T = pickle.loads(path.read_bytes())
    return loaded
