"""Tries many copies of a Python solution. Package mend describes the job, and what is printed for it.

As a program it has the job on standard input. Arguments: the copies as JSON, the user's folder.
"""

from __future__ import annotations

import ast
import json
import os
import sys
import types
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import rectsum_harness

PATH = "rectsum_solution.py"


class Problem(NamedTuple):
    want: int
    step_limit: int
    board: list[list[int]]
    skill: list[list[int]]


class OutOfSteps(BaseException):
    """Is no Exception, which a solution might catch."""


def lines_of_own_trials(source: str) -> set[int]:
    """Finds the lines that the harness drops. Parsing each copy for them would take longer than running it."""

    def lines_of(module: ast.Module) -> set[int]:
        return {line for st in module.body for line in range(st.lineno - 1, st.end_lineno or 0)}

    return lines_of(ast.parse(source)) - lines_of(rectsum_harness.without_own_trials(ast.parse(source)))


def run_once(code: types.CodeType, problem: Problem) -> tuple[str, int]:
    """Returns the answer, and the number of lines that have run."""
    steps = 0

    def on_line(*_: Any) -> Any:
        nonlocal steps
        steps += 1
        if steps > problem.step_limit:
            raise OutOfSteps
        return on_line

    def on_call(frame: types.FrameType, *_: Any) -> Any:
        return on_line if frame.f_code.co_filename == PATH else None

    sys.settrace(on_call)
    try:
        solution = rectsum_harness.solution_in(code)
        answer = solution([row[:] for row in problem.board], [row[:] for row in problem.skill])
        is_whole = not isinstance(answer, bool) and answer == int(answer)
        return str(int(answer)) if is_whole else "x", steps
    except BaseException:  # noqa: BLE001
        return "x", steps
    finally:
        sys.settrace(None)


def trial(source: str, problems: list[Problem], is_thorough: bool) -> str:
    try:
        code = compile(source, PATH, "exec", dont_inherit=True)
    except SyntaxError:
        return "0 x"
    all_steps, answers = 0, []
    for problem in problems:
        answer, steps = run_once(code, problem)
        all_steps += steps
        answers.append(answer)
        if answer == "x" or (answer != str(problem.want) and not is_thorough):
            break
    return " ".join([str(all_steps), *answers])


def try_all(job: str, copies: list[str], say: Callable[[str], Any]) -> None:
    warnings.simplefilter("ignore")
    rows = ([int(field) for field in line.split()] for line in job.splitlines())
    is_thorough, count = next(rows)
    problems = []
    for _ in range(count):
        want, step_limit = next(rows)
        height, _, skills = next(rows)
        problems.append(Problem(want, step_limit, [next(rows) for _ in range(height)], [next(rows) for _ in range(skills)]))
    dropped = lines_of_own_trials(copies[0])
    next(rows)  # the number of candidates
    for copy, _ in rows:
        lines = ["" if i in dropped else line for i, line in enumerate(copies[copy].split("\n"))]
        say("rectsum " + trial("\n".join(lines), problems, bool(is_thorough)) + "\n")


def main() -> None:
    copies_path, folder = sys.argv[1:]
    rectsum_harness.prepare_imports(folder)
    with open(copies_path, encoding="utf-8") as file:
        copies = json.load(file)
    own_output = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try_all(sys.stdin.read(), copies, lambda line: os.write(own_output, line.encode()))
    os._exit(0)  # a copy may have left a thread running


if __name__ == "__main__":
    main()
