"""Gives one problem after another to the command's own harness, in a Python that lives on between them."""

import functools
import io
import json
import linecache
import sys
from pathlib import Path

import rectsum_harness

COPY = Path("rectsum_solution.py")
RECURSION_LIMIT = sys.getrecursionlimit()

# A check has hundreds of runs, and parsing would be most of each.
rectsum_harness.compiled = functools.lru_cache(maxsize=2)(rectsum_harness.compiled)


class Tail(io.TextIOBase):
    """Keeps the end of what is printed, so that endless printing takes no memory."""

    kept = ""

    def write(self, text: str) -> int:
        self.kept = (self.kept + text)[-1000:]
        return len(text)


@functools.lru_cache(maxsize=1)
def save(source: str) -> None:
    COPY.write_text(source, encoding="utf-8", errors="replace")
    linecache.clearcache()


def judge(source: str) -> str:
    save(source)
    printed = Tail()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), printed, Tail()
    with open("problem", "rb") as problem:
        result = rectsum_harness.run(str(COPY), problem)
    sys.setrecursionlimit(RECURSION_LIMIT)
    return json.dumps({"result": result, "printed": printed.kept, "isSpent": "MemoryError" in result})
