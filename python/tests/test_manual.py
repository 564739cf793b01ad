"""Runs the examples of the manual. Blocks marked `console` need a server, an install or licensed data."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RUNNERS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"]}


def scripts():
    for page in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]):
        for language, runner in RUNNERS.items():
            if blocks := re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S):
                yield pytest.param([*runner, "\n".join(blocks)], id=f"{page.name}-{language}")


@pytest.mark.parametrize("command", list(scripts()))
def test_examples_run(command, tmp_path):
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert result.returncode == 0, result.stderr
