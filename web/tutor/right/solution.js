/**
 * A right solution, whose time tells how fast the browser runs JavaScript.
 * @param {number[][]} board
 * @param {number[][]} skill
 */
export function solution(board, skill) {
  const width = board[0].length;
  const marks = Array.from({ length: board.length + 1 }, () => new Int32Array(width + 1));
  for (const [kind, r1, c1, r2, c2, degree] of skill) {
    const value = kind === 2 ? degree : -degree;
    marks[r1][c1] += value;
    marks[r1][c2 + 1] -= value;
    marks[r2 + 1][c1] -= value;
    marks[r2 + 1][c2 + 1] += value;
  }
  let standing = 0;
  for (const [r, row] of board.entries()) {
    let change = 0;
    for (let c = 0; c < width; c++) {
      marks[r + 1][c] += marks[r][c];
      change += marks[r][c];
      standing += Number(row[c] + change > 0);
    }
  }
  return standing;
}
