// Calls a Kotlin solution, whose classes are in the same jar. Argument: the result file.
@file:JvmName("RectsumHarness")

package rectsum

import java.io.File
import java.io.StreamTokenizer
import java.lang.reflect.InvocationTargetException
import java.lang.reflect.Method
import java.lang.reflect.Modifier
import java.util.zip.ZipFile

private val numbers = StreamTokenizer(System.`in`.bufferedReader())

private fun next(): Int {
    numbers.nextToken()
    return numbers.nval.toInt()
}

private fun matrix(height: Int, width: Int) = Array(height) { IntArray(width) { next() } }

private var hasNamesake = false

/** Returns the first solution(Array<IntArray>, Array<IntArray>), or that of a class called Solution. */
private fun find(): Method? {
    var best: Method? = null
    for (entry in ZipFile(System.getProperty("java.class.path")).entries()) {
        val name = entry.name
        val isRuntime = name.startsWith("kotlin/") || name.startsWith("META-INF/") || name.startsWith("org/jetbrains/")
        if (isRuntime || !name.endsWith(".class")) continue
        val owner = Class.forName(name.removeSuffix(".class").replace('/', '.'), false, ClassLoader.getSystemClassLoader())
        for (method in owner.declaredMethods) {
            if (method.name == "solution") hasNamesake = true
            if (isSolution(method) && (best == null || owner.simpleName == "Solution")) best = method
        }
    }
    return best
}

private fun isSolution(method: Method): Boolean {
    val takesMatrices = method.parameterCount == 2 && method.parameterTypes.all { it == Array<IntArray>::class.java }
    return method.name == "solution" && takesMatrices && !Modifier.isAbstract(method.modifiers)
}

private fun create(owner: Class<*>): Any {
    val constructor = owner.getDeclaredConstructor()
    constructor.isAccessible = true
    return constructor.newInstance()
}

private fun describe(error: Throwable): String {
    val frames = error.stackTrace.filter { it.fileName == "rectsum_solution.kt" }
    return error.toString() + frames.take(8).joinToString("") { "\n    at $it" }
}

private fun judge(): String {
    val height = next()
    val width = next()
    val skills = next()
    val board = matrix(height, width)
    val skill = matrix(skills, 6)
    return try {
        val method = find() ?: return if (hasNamesake) "unfit\n" else "missing\n"
        method.isAccessible = true
        val owner = if (Modifier.isStatic(method.modifiers)) null else create(method.declaringClass)
        "returned\n" + method.invoke(owner, board, skill)
    } catch (error: InvocationTargetException) {
        "raised\n" + describe(error.targetException)
    } catch (error: Throwable) {
        "unloadable\n" + describe(error.cause ?: error)
    }
}

fun main(args: Array<String>) {
    if (args.isEmpty()) return println("ready")
    val thread = Thread(null, { File(args[0]).writeText(judge()) }, "main", 512L shl 20)
    thread.start()
    thread.join()
    System.exit(0)
}
