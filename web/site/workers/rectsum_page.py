"""Gives one problem after another to the command's own harness, in a Python that lives on between them."""

import contextlib
import functools
import io
import json
import linecache
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import rectsum_harness
import rectsum_trials

COPY = Path("rectsum_solution.py")
RECURSION_LIMIT = sys.getrecursionlimit()

# A check has hundreds of runs, and parsing would be most of each.
rectsum_harness.compiled = functools.lru_cache(maxsize=2)(rectsum_harness.compiled)


class Tail(io.RawIOBase):
    """Keeps the end of what is printed, so that endless printing takes no memory."""

    kept = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept = (self.kept + bytes(data))[-1000:]
        return len(data)


@contextlib.contextmanager
def like_a_new_process() -> Iterator[Tail]:
    """Its streams are of the same classes as a process has, so a solution can reconfigure them or take their buffers."""
    printed = Tail()
    streams = [io.TextIOWrapper(io.BufferedWriter(tail), encoding="utf-8") for tail in (printed, Tail())]
    sys.stdin, (sys.stdout, sys.stderr) = io.TextIOWrapper(io.BytesIO()), streams
    yield printed
    with contextlib.suppress(ValueError):  # the solution may have closed or detached it
        streams[0].flush()
    sys.setrecursionlimit(RECURSION_LIMIT)


@functools.lru_cache(maxsize=1)
def save(source: str) -> None:
    COPY.write_text(source, encoding="utf-8", errors="replace")
    linecache.clearcache()


def judge(source: str) -> str:
    save(source)
    with like_a_new_process() as printed, open("problem", "rb") as problem:
        result = rectsum_harness.run(str(COPY), problem)
    return json.dumps({"result": result, "printed": printed.kept.decode(errors="replace"), "isSpent": "MemoryError" in result})


def try_all(job: str, copies: str, say: Callable[[str], Any]) -> None:
    with like_a_new_process():
        rectsum_trials.try_all(job, json.loads(copies), say)
