import java.util.Arrays;

/** Checks solution() against one problem from `rectsum gen --answer`, on standard input. */
public class Check {
    /** Put yours here. */
    static int solution(int[][] board, int[][] skill) {
        for (int[] s : skill)
            for (int r = s[1]; r <= s[3]; r++)
                for (int c = s[2]; c <= s[4]; c++)
                    board[r][c] += s[0] == 2 ? s[5] : -s[5];
        return (int) Arrays.stream(board).flatMapToInt(Arrays::stream).filter(cell -> cell >= 1).count();
    }

    public static void main(String[] args) throws Exception {
        String[] values = new String(System.in.readAllBytes()).split("\"\\w+\":");
        int answer = solution(matrix(values[1]), matrix(values[2]));
        int result = numbers(values[3])[0];
        if (answer != result) throw new AssertionError("got " + answer + ", want " + result);
    }

    static int[][] matrix(String text) {
        return Arrays.stream(text.split("]")).map(Check::numbers).filter(row -> row.length > 0).toArray(int[][]::new);
    }

    static int[] numbers(String text) {
        return Arrays.stream(text.split("\\D+")).filter(n -> !n.isEmpty()).mapToInt(Integer::parseInt).toArray();
    }
}
