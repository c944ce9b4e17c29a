// Each of these solutions has one slip.

/** @type {Record<string, string>} */
export const wrongSolutions = {
  Python: `def solution(board, skill):
    n, m = len(board), len(board[0])
    d = [[0] * (m + 1) for _ in range(n + 1)]
    for kind, r1, c1, r2, c2, degree in skill:
        v = -degree if kind == 1 else degree
        d[r1][c1] += v
        d[r1][c2 + 1] -= v
        d[r2 + 1][c1] -= v
        d[r2 + 1][c2 + 1] -= v
    for r in range(n):
        for c in range(1, m):
            d[r][c] += d[r][c - 1]
    for r in range(1, n):
        for c in range(m):
            d[r][c] += d[r - 1][c]
    return sum(board[r][c] + d[r][c] > 0 for r in range(n) for c in range(m))
`,
  JavaScript: `function solution(board, skill) {
  const n = board.length, m = board[0].length;
  const d = Array.from({ length: n + 1 }, () => Array(m + 1).fill(0));
  for (const [type, r1, c1, r2, c2, degree] of skill) {
    const v = type === 1 ? -degree : degree;
    d[r1][c1] += v;
    d[r1][c2 + 1] -= v;
    d[r2 + 1][c1] -= v;
    d[r2 + 1][c2 + 1] += v;
  }
  for (let r = 0; r < n; r++)
    for (let c = 2; c < m; c++) d[r][c] += d[r][c - 1];
  for (let r = 1; r < n; r++)
    for (let c = 0; c < m; c++) d[r][c] += d[r - 1][c];
  return board.flatMap((row, r) => row.filter((cell, c) => cell + d[r][c] > 0)).length;
}
`,
};

export const problems = [
  "[[5,5,5,5,5],[5,5,5,5,5],[5,5,5,5,5],[5,5,5,5,5]], [[1,0,0,3,4,4],[1,2,0,2,3,2],[2,1,0,3,1,2],[1,0,1,3,3,1]]",
  "[[1,2,3],[4,5,6],[7,8,9]], [[1,1,1,2,2,4],[1,0,0,1,1,2],[2,2,0,2,0,100]]",
  '{"board": [[3,3,3,3,3],[3,3,3,3,3],[3,3,3,3,3],[3,3,3,3,3]], "skill": []}',
];
