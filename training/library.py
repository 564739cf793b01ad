"""Runs the library's own code, so that training sees text exactly as the product will."""

import json
import subprocess
from collections.abc import Iterable
from typing import Any


def json_lines(rows: Iterable[Any]) -> str:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def cargo_run(arguments: list[str], rows: Iterable[Any]) -> str:
    command = ["cargo", "run", "--quiet", "--release", *arguments]
    return subprocess.run(command, input=json_lines(rows), stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def example(name: str, *arguments: str, rows: Iterable[Any] = ()) -> list[Any]:
    """Pipes `rows` through a program of crates/yunhan/examples."""
    output = cargo_run(["--example", name, *arguments], rows)
    return [json.loads(line) for line in output.split("\n") if line]


def inputs(name: str, rows: Iterable[Any]) -> list[Any]:
    """crates/yunhan/examples/training_inputs.rs says what each `name` gives."""
    return example("training_inputs", name, rows=rows)


def yunhan(*arguments: str, rows: Iterable[Any] = ()) -> str:
    """Runs the command with `rows` on its standard input, and returns its standard output."""
    return cargo_run(["--", *arguments], rows)
