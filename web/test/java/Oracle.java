import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import javax.tools.*;

/**
 * Says what the JDK makes of many solutions. Arguments: a file of problems, and then a folder for each solution, which has
 * its Solution.java and the number of problems to run. It prints a line for each: "error", or how each run ended.
 */
public class Oracle {
    public static void main(String[] args) throws Exception {
        PrintStream own = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, java.nio.charset.StandardCharsets.UTF_8);
        for (String name : Arrays.copyOfRange(args, 1, args.length)) {
            Path folder = Path.of(name);
            List<String> options = List.of("-proc:none", "-XDstringConcat=inline", "-d", name);
            boolean builds = javac.getTask(Writer.nullWriter(), files, null, options, null, files.getJavaFileObjects(folder.resolve("Solution.java"))).call();
            List<String> endings = new ArrayList<>();
            Scanner problems = new Scanner(Path.of(args[0]));
            for (int left = Integer.parseInt(Files.readString(folder.resolve("runs"))); builds && left > 0; left--) {
                int height = problems.nextInt(), width = problems.nextInt(), skills = problems.nextInt();
                endings.add(run(folder, matrix(problems, height, width), matrix(problems, skills, 6)));
            }
            own.println(builds ? String.join(" | ", endings) : "error");
        }
        own.flush();
        Runtime.getRuntime().halt(0);
    }

    static int[][] matrix(Scanner numbers, int height, int width) {
        int[][] rows = new int[height][width];
        for (int[] row : rows) {
            Arrays.setAll(row, col -> numbers.nextInt());
        }
        return rows;
    }

    static String run(Path folder, int[][] board, int[][] skill) throws Exception {
        FutureTask<Object> task = new FutureTask<>(() -> {
            String outermost = folder.toFile().list((parent, name) -> name.endsWith(".class") && !name.contains("$"))[0];
            Class<?> owner = new URLClassLoader(new URL[] {folder.toUri().toURL()}).loadClass(outermost.replace(".class", ""));
            Constructor<?> constructor = owner.getDeclaredConstructor();
            Method method = owner.getDeclaredMethod("solution", int[][].class, int[][].class);
            AccessibleObject.setAccessible(new AccessibleObject[] {constructor, method}, true);
            return method.invoke(constructor.newInstance(), board, skill);
        });
        new Thread(task).start();
        try {
            return String.valueOf(task.get(1, TimeUnit.MINUTES));
        } catch (TimeoutException hang) {
            return "it never ends";
        } catch (ExecutionException wrapped) {
            Throwable cause = wrapped;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            StackTraceElement place = Arrays.stream(cause.getStackTrace()).filter(frame -> "Solution.java".equals(frame.getFileName())).findFirst().orElse(null);
            return cause.getClass().getSimpleName() + " at " + (place == null ? 0 : place.getLineNumber());
        }
    }
}
