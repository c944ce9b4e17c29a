// Each of these solutions has one slip.

export const wrongSolutions: Record<Language, string> = {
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
  Java: `class Solution {
    public int solution(int[][] board, int[][] skill) {
        int n = board.length, m = board[0].length;
        int[][] d = new int[n + 1][m + 1];
        for (int[] s : skill) {
            int v = s[0] == 1 ? -s[5] : s[5];
            d[s[1]][s[2]] += v;
            d[s[1]][s[4] + 1] -= v;
            d[s[3] + 1][s[2]] -= v;
            d[s[3] + 1][s[4] + 1] += v;
        }
        for (int r = 0; r < n; r++)
            for (int c = 1; c < n; c++) d[r][c] += d[r][c - 1];
        for (int r = 1; r < n; r++)
            for (int c = 0; c < m; c++) d[r][c] += d[r - 1][c];
        int answer = 0;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++)
                if (board[r][c] + d[r][c] > 0) answer++;
        return answer;
    }
}
`,
  "C++": `#include <vector>
using namespace std;

int solution(vector<vector<int>> board, vector<vector<int>> skill) {
    int n = board.size(), m = board[0].size();
    vector<vector<int>> d(n + 1, vector<int>(m + 1));
    for (auto& s : skill) {
        int v = s[0] == 1 ? -s[5] : s[5];
        d[s[1]][s[2]] += v;
        d[s[1]][s[4] + 1] = -v;
        d[s[3] + 1][s[2]] -= v;
        d[s[3] + 1][s[4] + 1] += v;
    }
    for (int r = 0; r < n; r++)
        for (int c = 1; c < m; c++) d[r][c] += d[r][c - 1];
    for (int r = 1; r < n; r++)
        for (int c = 0; c < m; c++) d[r][c] += d[r - 1][c];
    int answer = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (board[r][c] + d[r][c] > 0) answer++;
    return answer;
}
`,
};

export const isExample = (source: string): boolean => Object.values(wrongSolutions).includes(source);

export const problems = [
  "[[5,5,5,5,5],[5,5,5,5,5],[5,5,5,5,5],[5,5,5,5,5]], [[1,0,0,3,4,4],[1,2,0,2,3,2],[2,1,0,3,1,2],[1,0,1,3,3,1]]",
  "[[1,2,3],[4,5,6],[7,8,9]], [[1,1,1,2,2,4],[1,0,0,1,1,2],[2,2,0,2,0,100]]",
  '{"board": [[3,3,3,3,3],[3,3,3,3,3],[3,3,3,3,3],[3,3,3,3,3]], "skill": []}',
];
