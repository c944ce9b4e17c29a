// Translates a strict subset of Java to JavaScript. What it runs, it runs as the JDK does. What it calls an error, javac
// rejects too. All else it refuses.
//
//   syntax → declarations → statements, expressions, calls and operators, in a scope → flow → emit → runtime and library

import { Declarations, known } from "./declarations.ts";
import { emit, parameterNames } from "./emit.ts";
import { Refusal, refuse } from "./faults.ts";
import { checkFlow } from "./flow.ts";
import { library } from "./library.ts";
import type { Class, Expression, Routine } from "./program.ts";
import { helpers } from "./runtime.ts";
import { bodyOf } from "./statements.ts";
import { parse } from "./syntax.ts";
import { arrayOf, char, int, isIntegral, voidType } from "./types.ts";

/** A solution whose static fields are new. */
export interface Instance {
  /** Sets up the solution's class. */
  prepare(): void;
  /** Gives null if the method is void. */
  solve(board: Int32Array[], skill: Int32Array[]): number | bigint | null;
}

/** If the translation counts steps, each turn of a loop and each call first calls step. */
export type Translation = (step?: () => void) => Instance;

const functions = library.map(({ run }) => run);

/** Throws a CompileError or a Refusal. A source with no fitting method gives the word that a harness has for that. */
export function translate(source: string, countsSteps: boolean): Translation | "missing" | "unfit" {
  const declarations = new Declarations(parse(source));
  for (const { type, staticSetup, objectSetup, constructors, methods } of declarations.classes) {
    if (type.isUnknown) continue;
    for (const routine of [staticSetup, objectSetup, ...constructors, ...methods]) check(declarations, routine);
  }
  const solution = solutionAmong(declarations.classes);
  if (typeof solution === "string") return solution;
  const code = emit(solution, solution.isStatic ? undefined : objectOf(solution.owner), countsSteps);
  const instantiate = new Function(...parameterNames, code);
  return (step) => {
    const { prepare, solve }: Instance = instantiate(...Object.values(helpers), functions, step);
    if (solution.returns !== voidType) return { prepare, solve };
    return { prepare, solve: (board, skill) => (solve(board, skill), null) };
  };
}

function check(declarations: Declarations, routine: Routine): void {
  try {
    const body = bodyOf(declarations, routine);
    checkFlow(routine, body);
    routine.body = body;
  } catch (fault) {
    if (!(fault instanceof Refusal)) throw fault;
    routine.refusal = fault;
  }
}

function solutionAmong(classes: Class[]): Routine | "missing" | "unfit" {
  const named = classes.flatMap(({ methods }) => methods).filter(({ name }) => name === "solution");
  const fitting = named.filter(({ parameters }) => parameters.length === 2 && parameters.every(({ type }) => type === arrayOf(int, 2)));
  const unread = classes.find(({ type, node }) => type.isUnknown && /\bsolution\s*\(/.test(node.text));
  if (unread) known(unread.type, unread.node.line);
  const preferred = fitting.length > 1 ? fitting.filter(({ owner }) => owner.name === "Solution") : fitting;
  const [solution] = fitting;
  if (!solution) return named.length > 0 ? "unfit" : "missing";
  const line = solution.node?.line ?? 0;
  if (preferred.length !== 1) throw new Refusal(line, ["several methods called `solution`", "여러 개의 `solution` 메서드"]);
  const { returns } = preferred[0];
  if ((!isIntegral(returns) && returns !== voidType) || returns === char) refuse(line, `${returns.name} solution`);
  return preferred[0];
}

/** Makes the object whose method is the solution, and the objects around it. */
function objectOf(own: Class): Expression {
  const { line } = own.node;
  const routine = own.constructors.find(({ parameters }) => parameters.length === 0) ?? refuse(line, `new ${own.name}()`);
  return { kind: "construct", routine, args: [], object: own.isInner && own.outer ? objectOf(own.outer) : undefined, type: own.type, line };
}
