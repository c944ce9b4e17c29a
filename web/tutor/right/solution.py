"""A right solution, whose time tells how fast the browser runs Python."""


def solution(board: list[list[int]], skill: list[list[int]]) -> int:
    width = len(board[0])
    marks = [[0] * (width + 1) for _ in range(len(board) + 1)]
    for kind, r1, c1, r2, c2, degree in skill:
        value = degree if kind == 2 else -degree
        marks[r1][c1] += value
        marks[r1][c2 + 1] -= value
        marks[r2 + 1][c1] -= value
        marks[r2 + 1][c2 + 1] += value
    standing = 0
    for r, row in enumerate(board):
        change = 0
        for c in range(width):
            marks[r + 1][c] += marks[r][c]
            change += marks[r][c]
            standing += row[c] + change > 0
    return standing
