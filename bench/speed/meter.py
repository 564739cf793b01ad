"""Runs its arguments as a command, and prints the seconds and the peak megabytes that it took.

This is a process of its own because a child's peak memory starts from its parent's, which holds the peer.
"""

import os
import sys
import time

if __name__ == "__main__":
    started = time.perf_counter()
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
    print(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6)
    sys.exit(os.waitstatus_to_exitcode(status))
