// Resolves the names within one routine.

import { type Declarations, enclosing } from "./declarations.ts";
import { CompileError, errors, refuse } from "./faults.ts";
import type { Class, Expression, Field, Routine, Target, Variable } from "./program.ts";
import type { Node } from "./syntax.ts";

export class Scope {
  readonly declarations: Declarations;
  readonly routine: Routine;
  readonly owner: Class;
  /** What a break or a continue may leave, the innermost last. */
  readonly targets: Target[] = [];
  /** While a field's initializer is checked, this has the fields that are not yet declared. */
  laterFields: Field[] = [];
  /** In a constructor, this has the final fields that it has yet to assign. */
  readonly blankFinals = new Set<Field>();
  readonly #locals: Variable[] = [];

  constructor(declarations: Declarations, routine: Routine) {
    this.declarations = declarations;
    this.routine = routine;
    this.owner = routine.owner;
  }

  /** Whatever is declared during the work is forgotten after it. */
  inBlock<T>(work: () => T): T {
    const count = this.#locals.length;
    const result = work();
    this.#locals.length = count;
    return result;
  }

  inTarget<T>(target: Target, work: () => T): T {
    this.targets.push(target);
    const result = this.inBlock(work);
    this.targets.pop();
    return result;
  }

  declare(variable: Variable, line: number): void {
    if (this.local(variable.name)) throw new CompileError(line, errors.redeclared(variable.name));
    this.#locals.push(variable);
  }

  local(name: string): Variable | undefined {
    return this.#locals.find((each) => each.name === name);
  }

  field(name: string): Field | undefined {
    return enclosing(this.owner).find((each) => each.fields.has(name))?.fields.get(name);
  }

  /** Only the innermost class that has the name counts. */
  methods(name: string): Routine[] {
    const overloadsIn = (each: Class) => each.methods.filter((method) => method.name === name);
    return enclosing(this.owner).map(overloadsIn).find((overloads) => overloads.length > 0) ?? [];
  }

  /** Returns the object of some class around the routine, for a member that is named without one. */
  selfOf(wanted: Class, { text, line }: Node): Expression {
    const around = enclosing(this.owner);
    const outward = around.indexOf(wanted);
    const isAtHand = !this.routine.isStatic && outward >= 0 && around.slice(0, outward).every((each) => each.isInner);
    if (!isAtHand) throw new CompileError(line, errors.notStatic(text));
    return { kind: "self", outward, type: wanted.type, line };
  }

  checkAccess(member: Field | Routine, line: number): void {
    const isInOneFamily = enclosing(member.owner).at(-1) === enclosing(this.owner).at(-1);
    if (member.isPrivate && !isInOneFamily) throw new CompileError(line, errors.isPrivate(member.name));
  }

  undeclared({ text, line }: Node): never {
    if (this.declarations.hasStaticImports) refuse(line, text);
    throw new CompileError(line, errors.undeclared(text));
  }
}
