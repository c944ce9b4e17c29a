// Java's rules on the flow of control: each statement can be reached, each local variable has a value before it is
// read, and a method with a result cannot run off its end. They are chapter 16 and section 14.22 of its specification.

import { CompileError, errors } from "./faults.ts";
import type { Expression, Routine, Statement, Target, Variable } from "./program.ts";
import { voidType } from "./types.ts";

/** A bit for each local variable that is sure to have a value. */
type Assigned = bigint;

/** Where control never arrives, every variable counts as assigned. */
const all: Assigned = -1n;

/** The state at some point of a routine. Behind if (false) all is assigned, and yet the code counts as reachable. */
interface Point {
  assigned: Assigned;
  isReachable: boolean;
}

const nowhere: Point = { assigned: all, isReachable: false };
const joined = (a: Point, b: Point): Point => ({ assigned: a.assigned & b.assigned, isReachable: a.isReachable || b.isReachable });
const reached = (assigned: Assigned): Point => ({ assigned, isReachable: true });

export function checkFlow(routine: Routine, body: Statement): void {
  const end = new Flow().statement(body, reached(0n));
  const lastLine = (routine.node?.line ?? 0) + (routine.node?.text.match(/\n/g)?.length ?? 0);
  if (end.isReachable && routine.returns !== voidType) throw new CompileError(lastLine, errors.noReturn());
}

class Flow {
  /** Parameters have no bit, as they always have a value. */
  readonly #bits = new Map<Variable, Assigned>();
  readonly #jumps = { break: new Map<Target, Point>(), continue: new Map<Target, Point>() };

  statement(s: Statement, before: Point): Point {
    if (!before.isReachable) throw new CompileError(s.line, errors.unreachable());
    const { assigned } = before;
    switch (s.kind) {
      case "block":
        return this.#inTurn(s.statements, before);
      case "declare": {
        const bit = 1n << BigInt(this.#bits.size);
        this.#bits.set(s.variable, bit);
        return reached(assigned & ~bit);
      }
      case "evaluate":
        return reached(this.#value(s.expression, assigned));
      case "if": {
        const [whenTrue, whenFalse] = this.#condition(s.condition, assigned);
        return joined(this.statement(s.yes, reached(whenTrue)), s.no ? this.statement(s.no, reached(whenFalse)) : reached(whenFalse));
      }
      case "loop":
        return this.#with("break", s.target, this.#loop(s, before));
      case "for each": {
        const start = reached(this.#value(s.array, assigned));
        this.statement(s.body, start);
        return this.#with("break", s.target, start);
      }
      case "labelled":
        return this.#with("break", s.target, this.statement(s.body, before));
      case "switch":
        return this.#with("break", s.target, this.#switch(s, reached(this.#value(s.value, assigned))));
      case "break":
      case "continue":
        this.#jumps[s.kind].set(s.target, this.#with(s.kind, s.target, before));
        return nowhere;
      case "return":
      case "throw":
        this.#values([s.kind === "return" ? s.value : s.message], assigned);
        return nowhere;
      case "try": {
        const end = [s.body, ...s.handlers.map(({ body }) => body)].map((body) => this.statement(body, before)).reduce(joined);
        const cleaned = s.atLast ? this.statement(s.atLast, before) : before;
        return { assigned: end.assigned | cleaned.assigned, isReachable: end.isReachable && cleaned.isReachable };
      }
    }
  }

  #inTurn(statements: Statement[], before: Point): Point {
    return statements.reduce((point, each) => this.statement(each, point), before);
  }

  /** Joins a point with the jumps that lead there. */
  #with(jump: "break" | "continue", target: Target, point: Point): Point {
    return joined(point, this.#jumps[jump].get(target) ?? nowhere);
  }

  #loop({ target, condition, body, steps, testsLast }: Statement & { kind: "loop" }, before: Point): Point {
    const atTest = testsLast ? this.#with("continue", target, this.statement(body, before)) : before;
    const [whenTrue, whenFalse] = this.#condition(condition, atTest.assigned);
    if (!testsLast) {
      const end = this.statement(body, { assigned: whenTrue, isReachable: condition.constant !== false });
      this.#values(steps, this.#with("continue", target, end).assigned);
    }
    return { assigned: whenFalse, isReachable: atTest.isReachable && condition.constant !== true };
  }

  #switch({ cases }: Statement & { kind: "switch" }, start: Point): Point {
    let leaving = cases.some(({ labels }) => labels.includes(undefined)) ? nowhere : start;
    let falling = nowhere;
    for (const { statements, isRule } of cases) {
      const end = this.#inTurn(statements, joined(start, falling));
      if (isRule) leaving = joined(leaving, end);
      else falling = end;
    }
    return joined(leaving, falling);
  }

  /** Returns what is assigned when a condition is true, and when it is false. */
  #condition(e: Expression, before: Assigned): [Assigned, Assigned] {
    if (typeof e.constant === "boolean") return e.constant ? [before, all] : [all, before];
    if (e.kind === "unary" && e.operator === "!") {
      const [whenTrue, whenFalse] = this.#condition(e.operand, before);
      return [whenFalse, whenTrue];
    }
    if (e.kind === "binary" && (e.operator === "&&" || e.operator === "||")) {
      const left = this.#condition(e.left, before);
      const right = this.#condition(e.right, e.operator === "&&" ? left[0] : left[1]);
      return e.operator === "&&" ? [right[0], left[1] & right[1]] : [left[0] & right[0], right[1]];
    }
    if (e.kind === "choice") {
      const [whenTrue, whenFalse] = this.#condition(e.condition, before);
      const [yes, no] = [this.#condition(e.yes, whenTrue), this.#condition(e.no, whenFalse)];
      return [yes[0] & no[0], yes[1] & no[1]];
    }
    const after = this.#operation(e, before);
    return [after, after];
  }

  #value(e: Expression, before: Assigned): Assigned {
    const [whenTrue, whenFalse] = this.#condition(e, before);
    return whenTrue & whenFalse;
  }

  #values(expressions: (Expression | undefined)[], before: Assigned): Assigned {
    return expressions.reduce((assigned, each) => (each ? this.#value(each, assigned) : assigned), before);
  }

  #operation(e: Expression, before: Assigned): Assigned {
    const bitOf = (variable: Variable) => this.#bits.get(variable) ?? 0n;
    if (e.kind === "local" && (bitOf(e.variable) & ~before) !== 0n) throw new CompileError(e.line, errors.unassigned(e.variable.name));
    if (e.kind === "assign" && e.target.kind === "local") return this.#value(e.value, before) | bitOf(e.target.variable);
    return this.#values(operandsOf(e), before);
  }
}

/** Returns them in the order in which they are evaluated. */
function operandsOf(e: Expression): (Expression | undefined)[] {
  switch (e.kind) {
    case "field":
      return [e.object];
    case "element":
      return [e.array, e.index];
    case "length":
      return [e.array];
    case "convert":
    case "unary":
      return [e.operand];
    case "binary":
      return [e.left, e.right];
    case "assign":
    case "update":
      return [e.target, e.value];
    case "call":
    case "construct":
      return [e.object, ...e.args];
    case "library":
      return e.args;
    case "new array":
      return e.sizes;
    case "array of":
      return e.items;
    default:
      return [];
  }
}
