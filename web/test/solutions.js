/**
 * Brute force, which is right but for the test of a building, and for some code that runs first.
 * @type {Record<string, (test: string, first?: string) => string>}
 */
export const counting = {
  Python: (test, first = "") => `def solution(board, skill):
    ${first}
    for kind, r1, c1, r2, c2, degree in skill:
        for row in board[r1 : r2 + 1]:
            for c in range(c1, c2 + 1):
                row[c] += degree if kind == 2 else -degree
    return sum(cell ${test} for row in board for cell in row)
`,
  JavaScript: (test, first = "") => `function solution(board, skill) {
  ${first}
  for (const [type, r1, c1, r2, c2, degree] of skill)
    for (let r = r1; r <= r2; r++)
      for (let c = c1; c <= c2; c++)
        board[r][c] += type === 2 ? degree : -degree;
  return board.flat().filter((cell) => cell ${test}).length;
}
`,
  Java: (test, first = "") => `class Solution { int solution(int[][] board, int[][] skill) {
  ${first}
  for (int[] s : skill)
    for (int r = s[1]; r <= s[3]; r++)
      for (int c = s[2]; c <= s[4]; c++) board[r][c] += s[0] == 2 ? s[5] : -s[5];
  int standing = 0;
  for (int[] row : board) for (int cell : row) if (cell ${test}) standing++;
  return standing;
}}
`,
  "C++": (test, first = "") => `#include <vector>
int solution(std::vector<std::vector<int>> board, std::vector<std::vector<int>> skill) { ${first}
  for (auto& s : skill)
    for (int r = s[1]; r <= s[3]; r++)
      for (int c = s[2]; c <= s[4]; c++) board[r][c] += s[0] == 2 ? s[5] : -s[5];
  int standing = 0;
  for (auto& row : board) for (int cell : row) if (cell ${test}) standing++;
  return standing;
}
`,
};

/** In each of those, the test is on this line. */
export const lineOfTest = "7";

/** @type {Record<string, string>} */
export const endless = {
  Python: counting.Python("> 0", "while True: pass"),
  JavaScript: counting.JavaScript("> 0", "for (;;);"),
  Java: counting.Java("> 0", "while (board != null);"),
  "C++": counting["C++"]("> 0", "for (int i = 0; i < 1;);"),
};
