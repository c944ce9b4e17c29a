package rectsum;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Calls a Java solution, whose classes are in the current folder. Argument: the result file. */
public class RectsumHarness extends Thread {
    static final byte[] buffer = new byte[1 << 16];
    static int position, filled;
    static String result = "missing\n";

    RectsumHarness() {
        super(null, null, "main", 512 << 20);
    }

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            System.out.println("ready");
            return;
        }
        RectsumHarness harness = new RectsumHarness();
        harness.start();
        harness.join();
        try (OutputStream out = new FileOutputStream(args[0])) {
            out.write(result.getBytes(StandardCharsets.UTF_8));
        }
        System.exit(0);
    }

    @Override
    public void run() {
        try {
            int height = next(), width = next(), skills = next();
            int[][] board = matrix(height, width), skill = matrix(skills, 6);
            Method method = find(new File("."), "", null);
            if (method != null) {
                method.setAccessible(true);
                Object owner = Modifier.isStatic(method.getModifiers()) ? null : create(method.getDeclaringClass());
                result = "returned\n".concat(String.valueOf(method.invoke(owner, board, skill)));
            }
        } catch (InvocationTargetException error) {
            result = "raised\n".concat(describe(error.getCause()));
        } catch (Throwable error) {
            result = "unloadable\n".concat(describe(error.getCause() == null ? error : error.getCause()));
        }
    }

    /** Returns the first solution(int[][], int[][]) by name, or that of a class called Solution. */
    static Method find(File folder, String prefix, Method best) throws Exception {
        File[] files = folder.listFiles();
        Arrays.sort(files);
        for (File file : files) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                best = find(file, name.concat("."), best);
            } else if (name.endsWith(".class")) {
                String className = name.substring(0, name.lastIndexOf('.'));
                Class<?> owner = Class.forName(className, false, RectsumHarness.class.getClassLoader());
                for (Method method : owner.getDeclaredMethods()) {
                    if (method.getName().equals("solution")) {
                        result = "unfit\n"; // unless one fits
                    }
                    boolean isPreferred = best == null || owner.getSimpleName().equals("Solution");
                    best = isSolution(method) && isPreferred ? method : best;
                }
            }
        }
        return best;
    }

    static boolean isSolution(Method method) {
        return method.getName().equals("solution") && !Modifier.isAbstract(method.getModifiers())
                && Arrays.equals(method.getParameterTypes(), new Class<?>[] {int[][].class, int[][].class});
    }

    static Object create(Class<?> owner) throws Exception {
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        Class<?> outer = owner.getEnclosingClass();
        Constructor<?> constructor = isInner ? owner.getDeclaredConstructor(outer) : owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }

    static String describe(Throwable error) {
        StringBuilder text = new StringBuilder(error.toString());
        int shown = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if ("rectsum_solution.java".equals(frame.getFileName()) && shown++ < 8) {
                text.append("\n    at ").append(frame);
            }
        }
        return text.toString();
    }

    static int[][] matrix(int height, int width) throws IOException {
        int[][] rows = new int[height][width];
        for (int[] row : rows) {
            for (int c = 0; c < width; c++) {
                row[c] = next();
            }
        }
        return rows;
    }

    /** Reads a number and the one byte that follows it. */
    static int next() throws IOException {
        for (int number = 0, sign = 1; ; ) {
            if (position == filled) {
                position = 0;
                filled = System.in.read(buffer);
            }
            int c = buffer[position++];
            if (c == '-') {
                sign = -1;
            } else if (c < '0') {
                return sign * number;
            } else {
                number = 10 * number + c - '0';
            }
        }
    }
}
