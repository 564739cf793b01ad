"""Runs the library's own code, so that training sees text exactly as the product will."""

import json
import subprocess
from collections.abc import Iterable
from typing import Any


def inputs(name: str, rows: Iterable[Any]) -> list[Any]:
    """Pipes `rows` through crates/yunhan/examples/training_inputs.rs, which says what each `name` gives."""
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    command = ["cargo", "run", "--quiet", "--release", "--example", "training_inputs", name]
    output = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def yunhan(*arguments: str) -> str:
    """Runs the command, and returns its standard output."""
    command = ["cargo", "run", "--quiet", "--release", "--", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
