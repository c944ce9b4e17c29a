"""Checks solution() against one problem from `rectsum gen --answer`, on standard input."""

import json
import sys


def solution(board: list[list[int]], skill: list[list[int]]) -> int:
    """Put yours here."""
    for kind, r1, c1, r2, c2, degree in skill:
        for row in board[r1 : r2 + 1]:
            for c in range(c1, c2 + 1):
                row[c] += degree if kind == 2 else -degree
    return sum(cell >= 1 for row in board for cell in row)


problem = json.load(sys.stdin)
answer = solution(problem["board"], problem["skill"])
if answer != problem["result"]:
    sys.exit(f"got {answer}, want {problem['result']}")
