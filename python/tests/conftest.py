"""The tests run against the installed wheel, and compare it with the command that Cargo built."""

import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def command():
    path = Path(os.environ.get("YUNHAN_COMMAND", ROOT / "target/release/yunhan")).resolve()
    assert path.is_file(), f"there is no {path}: run `cargo build --release`, or set YUNHAN_COMMAND"
    return path


@pytest.fixture(scope="session")
def run(command):
    """Runs the command and gives its output."""

    def run(*arguments):
        done = subprocess.run([command, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=120)
        # Status 1 reports a contradiction or a conflict.
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def judge():
    # Imported here, so that the page can be tested without the wheel.
    import yunhan

    return yunhan.Judge("fast")


@pytest.fixture(scope="session")
def pairs():
    return [
        ("林岫1982年生于福建泉州。", "林岫1983年生于福建泉州。"),
        ("项目总投资1.2亿元。", "项目总投资12000万元。"),
        ("岳恒集团去年在上海收购了青禾乳业。", "岳恒集团收购了青禾乳业。"),
        ("𠮷田😀买了3本書。", "𠮷田😀买了5本书。"),
        ("公司发布了新手机。", "长江流经重庆。"),
    ]


@contextmanager
def serving(command, *options):
    arguments = [command, "serve", "--model", "fast", "--host", "127.0.0.1", "--port", "0", *options]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = server.stderr.readline()
            assert "http://" in line, line
            yield re.search(r"http://\S+", line)[0]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def url(command):
    with serving(command) as url:
        yield url
