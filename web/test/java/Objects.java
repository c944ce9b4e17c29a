import java.util.*;

class Solution {
    static final int ATTACK = 1, HEAL = ATTACK + 1;
    static int N, M;
    private long[][] 합;
    static Scanner unused = new Scanner(System.in);

    static class Cell {
        static int made = 0;
        final int row, col;

        Cell(int row, int col) {
            this.row = row;
            this.col = col;
            made++;
        }

        Cell(int[] s, int at) {
            this(s[at], s[at + 1]);
        }
    }

    class Mark {
        Cell from, to;
        long power = 1;

        void put() {
            add(from.row, from.col, power);
            add(from.row, to.col + 1, -power);
            add(to.row + 1, from.col, -power);
            합[to.row + 1][to.col + 1] += power;
        }
    }

    void add(int r, int c, long by) { 합[r][c] += by; }
    void add(int r, int c, int by) { 합[r][c] -= by; }

    public int solution(int[][] board, int[][] skill) {
        N = board.length;
        M = board[0].length;
        합 = new long[N + 1][];
        for (int r = 0; r <= N; ++r) this.합[r] = new long[(M) + 1];
        for (int[] with : skill) {
            var mark = new Mark();
            mark.from = new Cell(with, 1);
            mark.to = new Cell(with, 3);
            switch (with[0]) {
                case ATTACK:
                    mark.power = -1;
                case HEAL:
                    mark.power *= with[5];
                    break;
                default:
                    throw new IllegalArgumentException("type " + with[0]);
            }
            mark.put();
        }
        return Cell.made == 2 * skill.length ? count(board) : -1;
    }

    private int count(int[][] board) {
        long live[] = new long[M];
        Arrays.fill(live, 0);
        int standing = 0, r = 0;
        rows:
        do {
            long run = 0L;
            int c = 0;
            while (true) {
                if (c == M) continue rows;
                live[c] += run += 합[r][c];
                standing += Math.max(0, Math.min(1, board[r][c] + live[c++]));
            }
        } while (++r < N);
        return standing;
    }

    public static void main(String[] args) {
        System.out.println(new Solution().solution(new int[][] {{1}}, new int[][] {{1, 0, 0, 0, 0, 1},}));
    }
}
