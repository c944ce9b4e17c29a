"""A right solution of "Undestroyed Buildings". Break it, and see what `rectsum check` says."""

from __future__ import annotations


def solution(board: list[list[int]], skill: list[list[int]]) -> int:
    n, m = len(board), len(board[0])
    change = [[0] * (m + 1) for _ in range(n + 1)]
    for kind, r1, c1, r2, c2, degree in skill:
        value = -degree if kind == 1 else degree
        change[r1][c1] += value
        change[r1][c2 + 1] -= value
        change[r2 + 1][c1] -= value
        change[r2 + 1][c2 + 1] += value
    for r in range(n):
        for c in range(1, m):
            change[r][c] += change[r][c - 1]
    for r in range(1, n):
        for c in range(m):
            change[r][c] += change[r - 1][c]
    return sum(board[r][c] + change[r][c] > 0 for r in range(n) for c in range(m))
