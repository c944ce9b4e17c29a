class Solution {
    public int solution(int[][] board, int[][] skill) {
        int n = board.length, m = board[0].length;
        int[][] d = new int[n + 1][m + 1];
        for (int i = 0; i < skill.length; i++) {
            int r1 = skill[i][1], c1 = skill[i][2], r2 = skill[i][3], c2 = skill[i][4];
            int v;
            if (skill[i][0] == 1) {
                v = -skill[i][5];
            } else {
                v = skill[i][5];
            }
            d[r1][c1] += v;
            d[r1][c2 + 1] -= v;
            d[r2 + 1][c1] -= v;
            d[r2 + 1][c2 + 1] += v;
        }
        for (int r = 0; r < n; r++)
            for (int c = 1; c < m; c++) d[r][c] += d[r][c - 1];
        int answer = 0;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < m; c++) {
                if (r > 0) d[r][c] += d[r - 1][c];
                if (board[r][c] + d[r][c] >= 1) answer++;
            }
        }
        return answer;
    }
}
