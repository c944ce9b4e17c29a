"""Calls a Python solution. Arguments: the solution, the user's folder, the result file.

The page for learners imports this, and calls run for each problem.
"""

from __future__ import annotations

import ast
import builtins
import sys
import types

TYPE_CHECKING = False  # importing typing would take a fifth of each run
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def names(statement: ast.stmt, context: type) -> set:
    return {n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def needs(statement: ast.stmt) -> set:
    attributes = {n.attr for n in ast.walk(statement) if isinstance(n, ast.Attribute)}
    return (names(statement, ast.Load) - names(statement, ast.Store)) | attributes


def without_own_trials(module: ast.Module) -> ast.Module:
    """Drops the top-level code that reads input or calls the solution, which may leave its globals dirty."""
    trial = {"solution", "input", "open", "stdin", "exit", "quit"}
    functions = {f.name: needs(f) for f in module.body if isinstance(f, ast.FunctionDef)}
    kept = []
    for statement in module.body:
        while callers := {name for name, used in functions.items() if used & trial} - trial:
            trial |= callers
        defines = isinstance(statement, (ast.FunctionDef, ast.ClassDef)) or "solution" in names(statement, ast.Store)
        if defines or not needs(statement) & trial:
            kept.append(statement)
        else:
            trial |= names(statement, ast.Store)
    module.body = kept
    return module


def compiled(source: str, path: str) -> types.CodeType:
    return compile(without_own_trials(ast.parse(source, path)), path, "exec", dont_inherit=True)


def load(path: str) -> Any:
    with open(path, encoding="utf-8") as file:
        return solution_in(compiled(file.read(), path))


def solution_in(code: types.CodeType) -> Any:
    module = sys.modules["rectsum_solution"] = types.ModuleType("rectsum_solution")
    module.__file__ = sys.argv[0] = code.co_filename
    del sys.argv[1:]
    try:
        exec(code, vars(module))  # noqa: S102
    except SystemExit:
        pass
    if callable(getattr(module, "solution", None)):
        return module.solution
    owners = [c for c in vars(module).values() if isinstance(c, type) and hasattr(c, "solution")]
    if not owners:
        return None
    method = owners[0].solution
    needs_instance = isinstance(method, types.FunctionType) and (
        method.__code__.co_argcount > 2 or method.__code__.co_varnames[:1] == ("self",)
    )
    return owners[0]().solution if needs_instance else method


def describe(error: BaseException, path: str) -> str:
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != path:
        frames = frames.tb_next
    if isinstance(error, SyntaxError):
        return f"{path}:{error.lineno}: {type(error).__name__}: {error.msg}\n{error.text or ''}"
    return "".join(traceback.format_exception(type(error), error, frames))


def run(path: str, lines: Iterable[bytes]) -> str:
    rows = [list(map(int, line.split())) for line in lines]
    height = rows[0][0]
    try:
        solution = load(path)
    except Exception as error:  # noqa: BLE001
        return "unloadable\n" + describe(error, path)
    if solution is None:
        return "missing\n"
    try:
        answer = solution(rows[1 : height + 1], rows[height + 1 :])
    except BaseException as error:  # noqa: BLE001
        never_entered = isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next
        return "unfit\n" if never_entered else "raised\n" + describe(error, path)
    return "returned\n" + (repr(answer) if isinstance(answer, str) else str(answer))


class LateSite:
    """Python is started with -S, as its installed packages can treble the time of a run. This adds them once one is wanted."""

    is_added = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if self.is_added:
            return None
        self.is_added = True
        import site
        from importlib.machinery import PathFinder

        site.main()
        return PathFinder.find_spec(name, path, target)


def prepare_imports(folder: str) -> None:
    sys.path.append(folder)
    sys.meta_path.append(LateSite())
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # which site would have added


def main() -> None:
    path, folder, result_path = sys.argv[1:]
    prepare_imports(folder)
    result = run(path, sys.stdin.buffer)
    with open(result_path, "w", encoding="utf-8", errors="replace") as result_file:
        result_file.write(result)


if __name__ == "__main__":
    main()
