"""The `yunhan` command that the wheel installs."""

import signal
import sys

from yunhan._native import run


def main() -> None:
    # Python's own handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run(["yunhan", *sys.argv[1:]]))
