package rectsum;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.Files;
import java.util.*;

/**
 * Tries many copies of a Java solution, of which copy N is the package tN. The job is on standard input.
 * Package mend describes the job, and what is printed for it.
 */
public class RectsumTrials {
    public static int rectsumEdit;
    static long steps, stepLimit;
    static final Error outOfSteps = new Error();

    public static boolean rectsumStep() {
        if (++steps > stepLimit) {
            throw outOfSteps;
        }
        return false;
    }

    public static void rectsumUse(Object value) {}

    static class Problem {
        final int want = next(), stepLimit = next(), height = next(), width = next(), skills = next();
        final int[][] board = RectsumHarness.matrix(height, width), skill = RectsumHarness.matrix(skills, 6);

        Problem() throws IOException {}
    }

    static int next() throws IOException {
        return RectsumHarness.next();
    }

    public static void main(String[] args) throws Exception {
        PrintStream own = System.out;
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int b) {}
        }));
        boolean isThorough = next() == 1;
        Problem[] problems = new Problem[next()];
        for (int i = 0; i < problems.length; i++) {
            problems[i] = new Problem();
        }
        Copy copy = null;
        for (int left = next(); left > 0; left--) {
            String name = "t" + next();
            rectsumEdit = next();
            if (copy == null || !copy.name.equals(name)) {
                copy = new Copy(name);
            }
            own.print(trial(copy, problems, isThorough));
            own.flush();
        }
        Runtime.getRuntime().halt(0);
    }

    static String trial(Copy copy, Problem[] problems, boolean isThorough) {
        StringBuilder answers = new StringBuilder();
        long allSteps = 0;
        for (Problem problem : problems) {
            steps = 0;
            stepLimit = problem.stepLimit;
            String answer = copy.run(problem);
            allSteps += steps;
            answers.append(' ').append(answer);
            if (answer.equals("x") || (!isThorough && !answer.equals(String.valueOf(problem.want)))) {
                break;
            }
        }
        return "rectsum " + allSteps + answers + "\n";
    }

    static class Copy {
        final String name;
        final Method solution;
        final Map<String, byte[]> classes = new HashMap<>();
        boolean hasStaticState;

        Copy(String name) throws Exception {
            this.name = name;
            solution = RectsumHarness.find(new File(name), name + ".", null);
            for (File file : new File(name).listFiles()) {
                String className = name + "." + file.getName().replace(".class", "");
                classes.put(className, Files.readAllBytes(file.toPath()));
                for (Field field : Class.forName(className, false, Copy.class.getClassLoader()).getDeclaredFields()) {
                    boolean isConstant = Modifier.isFinal(field.getModifiers()) && field.getType().isPrimitive();
                    hasStaticState |= Modifier.isStatic(field.getModifiers()) && !isConstant;
                }
            }
        }

        String run(Problem problem) {
            try {
                Method method = hasStaticState ? reloaded() : solution;
                method.setAccessible(true);
                Object owner = Modifier.isStatic(method.getModifiers()) ? null : RectsumHarness.create(method.getDeclaringClass());
                return String.valueOf(((Number) method.invoke(owner, cloned(problem.board), cloned(problem.skill))).longValue());
            } catch (Throwable error) {
                return "x";
            }
        }

        /** Static fields start anew only in a class that is loaded anew. */
        Method reloaded() throws Exception {
            ClassLoader loader = new ClassLoader(Copy.class.getClassLoader()) {
                @Override
                protected Class<?> loadClass(String className, boolean resolve) throws ClassNotFoundException {
                    byte[] code = classes.get(className);
                    if (code == null) {
                        return super.loadClass(className, resolve);
                    }
                    Class<?> loaded = findLoadedClass(className);
                    return loaded != null ? loaded : defineClass(className, code, 0, code.length);
                }
            };
            return loader.loadClass(solution.getDeclaringClass().getName()).getDeclaredMethod("solution", int[][].class, int[][].class);
        }
    }

    static int[][] cloned(int[][] matrix) {
        int[][] rows = new int[matrix.length][];
        for (int r = 0; r < rows.length; r++) {
            rows[r] = matrix[r].clone();
        }
        return rows;
    }
}
