/** Brute force, which is right, but for the test of a building that is given. */
export const counting = {
  Python: (/** @type {string} */ test) => `def solution(board, skill):
    for kind, r1, c1, r2, c2, degree in skill:
        for row in board[r1 : r2 + 1]:
            for c in range(c1, c2 + 1):
                row[c] += degree if kind == 2 else -degree
    return sum(cell ${test} for row in board for cell in row)
`,
  JavaScript: (/** @type {string} */ test) => `function solution(board, skill) {
  for (const [type, r1, c1, r2, c2, degree] of skill)
    for (let r = r1; r <= r2; r++) for (let c = c1; c <= c2; c++) board[r][c] += type === 2 ? degree : -degree;
  return board.flat().filter((cell) => cell ${test}).length;
}
`,
};

export const endless = {
  Python: "def solution(board, skill):\n    while True: pass",
  JavaScript: "function solution(board, skill) { for (;;); }",
};
