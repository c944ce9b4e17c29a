import java.util.Arrays;

// It solves nothing. Its answer mixes the results of many rules of arithmetic.
class Solution {
    static long hash = 17;
    static final byte SMALL = 100 + 27;
    static char[] letters = {'a', 98, '\n'};

    static void mix(long value) { hash = hash * 1_000_003L ^ value >>> 3 ^ value << 40; }
    static void mix(double value) { mix((long) (value * 1e3) + 1); }
    static void mix(boolean value) { mix(value ? 0x7fffffff : 0b11); }

    static int halve(int[] row, int depth) {
        if (depth <= 0 || row == null) return -2147483648;
        return halve(row, depth - 1) / 2 % (row[0] + 1) - 017;
    }

    public long solution(int[][] board, int[][] skill) {
        int a = skill[0][5] * 123456789, b = board[0][0] - 3;
        short s = (short) a;
        byte y = SMALL;
        char c = letters[a & 1];
        float f = a / 7f;
        double d = -b / 2.0;
        y += b;
        s >>>= 2;
        c *= 999;
        mix(y + s - c);
        mix(a >> b ^ a >>> -b | ~a << 33);
        mix((int) f + (int) (f * f) + (long) d % 5);
        mix(f - d);
        mix(a > b ? c : 0);
        mix(b != 0 && a % b < 0 ^ !(d >= f));
        mix(Math.abs(a) + Math.round(d) + Math.pow(-1, b));
        mix(Integer.MAX_VALUE + b + (Long.MIN_VALUE - a) / 3);
        int[] row = board[0].clone(), wider = Arrays.copyOf(row, row.length + 2);
        int i = 0;
        wider[i++] = i++ + ++i * i--;
        System.arraycopy(wider, 0, wider, 1, row.length);
        Arrays.sort(wider);
        boolean[] seen = new boolean[2];
        seen[a & 1] |= b > 0;
        try {
            mix(a / b + wider[b]);
        } catch (ArithmeticException | IndexOutOfBoundsException e) {
            mix(seen[0] == seen[1]);
        } finally {
            mix(halve(row, 3));
        }
        final int two = 2;
        for (long each : wider) {
            switch ((int) each % 4) {
                case 0, 1 -> mix(each);
                case two -> { if (each > 5) break; mix(-each); }
                default -> i -= 1.5;
            }
        }
        StringBuilder text = new StringBuilder();
        text.append(c).append(" " + d).append(i);
        System.out.printf("%d %s%n", i, text.toString());
        return hash + i;
    }
}
