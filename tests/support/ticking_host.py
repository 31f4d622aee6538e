"""The `companion` command on a host whose waits on locks end on Windows' tick. Sleep stays precise."""

import math
import queue
import threading
import time

from companion.cli import main

TICK = 1 / 64
_wait = threading.Condition.wait


def _wait_until_a_tick(condition, timeout=None):
    if timeout is not None and timeout > 0:
        now = time.perf_counter()
        timeout = math.ceil((now + timeout) / TICK) * TICK - now
    return _wait(condition, timeout)


if __name__ == "__main__":
    threading.Condition.wait = _wait_until_a_tick
    queue.SimpleQueue = queue.Queue  # which waits on a Condition
    main()
