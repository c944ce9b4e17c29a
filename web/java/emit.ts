// Writes a checked program as JavaScript. Only what the solution reaches is written. No name of the learner's
// gets into the code: each class, member and variable gets a letter and a number.

import { binaryCode, constantCode, conversionCode, defaultCode, unaryCode } from "./arithmetic.ts";
import type { Class, Constant, Expression, Routine, Statement, Variable } from "./program.ts";
import { helpers } from "./runtime.ts";
import { isPrimitive, type Type } from "./types.ts";

/** The code is the body of a function of these names. */
export const parameterNames = [...Object.keys(helpers), "library", "step"];

/** Returns the value of an operation on constants, or undefined if the operation throws. */
export function valueOf(expression: Expression): Constant | undefined {
  try {
    return new Function(...Object.keys(helpers), `return ${new Emitter(false).expression(expression)}`)(...Object.values(helpers));
  } catch {
    return undefined;
  }
}

/** The code returns an object with prepare(), which sets up the solution's class, and solve(board, skill). */
export function emit(solution: Routine, owner: Expression | undefined, countsSteps: boolean): string {
  const emitter = new Emitter(countsSteps);
  const prepare = emitter.setUp(solution.owner);
  const solve = `${emitter.routine(solution)}(${owner ? emitter.expression(owner) : "null"}, board, skill)`;
  return `"use strict";\n${emitter.definitions.join("\n")}\nreturn { prepare: () => ${prepare}, solve: (board, skill) => ${solve} };`;
}

class Emitter {
  readonly definitions: string[] = [];
  readonly #step: string;
  readonly #names = new Map<object, string>();
  /** These are of the routine at hand. */
  #owner?: Class;
  #variables: string[] = [];
  #old = "";

  constructor(countsSteps: boolean) {
    this.#step = countsSteps ? "step();" : "";
  }

  #name(letter: string, thing: object): string {
    const name = this.#names.get(thing) ?? `${letter}${this.#names.size}`;
    this.#names.set(thing, name);
    return name;
  }

  #declare(variable: Variable | object): string {
    const name = this.#name("v", variable);
    this.#variables.push(name);
    return name;
  }

  #temporary(): string {
    return this.#declare({});
  }

  /** Returns the name of a routine's function, whose first parameter is its object. */
  routine(routine: Routine): string {
    if (this.#names.has(routine)) return this.#name("r", routine);
    if (!routine.body) throw routine.refusal;
    const name = this.#name("r", routine);
    const [owner, variables] = [this.#owner, this.#variables];
    [this.#owner, this.#variables] = [routine.owner, []];
    const parameters = routine.parameters.map((parameter) => this.#name("v", parameter));
    const body = this.#statement(routine.body);
    const locals = this.#variables.map((local) => `let ${local};`).join(" ");
    this.definitions.push(`function ${name}(${["self", ...parameters]}) { ${locals} ${this.#step}\n${body}\nreturn self; }`);
    [this.#owner, this.#variables] = [owner, variables];
    return name;
  }

  /** Returns code that gives the static fields of a class. As in Java, it sets them up when the class is first used. */
  setUp(own: Class): string {
    if (!this.#names.has(own)) {
      const name = this.#name("c", own);
      const setup = `${name} = { ${this.#defaults(own, true)} }; ${this.routine(own.staticSetup)}(null);`;
      this.definitions.push(`let ${name}; function ${name}Ready() { if (!${name}) { ${setup} } return ${name}; }`);
    }
    return `${this.#name("c", own)}Ready()`;
  }

  #defaults(own: Class, areStatic: boolean): string {
    const fields = [...own.fields.values()].filter(({ isStatic }) => isStatic === areStatic);
    return fields.map((field) => `${this.#name("f", field)}: ${field.constant === undefined ? defaultCode(field.type) : constantCode(field.constant)}`).join(", ");
  }

  #statement(s: Statement): string {
    switch (s.kind) {
      case "block":
        return `{ ${this.#statements(s.statements)} }`;
      case "declare":
        this.#declare(s.variable);
        return ";";
      case "evaluate":
        return `${this.expression(s.expression)};`;
      case "if":
        return `if (${this.expression(s.condition)}) { ${this.#statement(s.yes)} } else { ${s.no ? this.#statement(s.no) : ""} }`;
      case "loop": {
        const [label, test, body] = [this.#name("t", s.target), this.expression(s.condition), `{ ${this.#step} ${this.#statement(s.body)} }`];
        return s.testsLast ? `${label}: do ${body} while (${test});` : `${label}: for (; ${test}; ${this.#list(s.steps)}) ${body}`;
      }
      case "for each": {
        const [array, index] = [this.#temporary(), this.#temporary()];
        const header = `${array} = notNull(${this.expression(s.array)}, ${s.line}), ${index} = 0; ${index} < ${array}.length; ${index}++`;
        const item = `${this.#declare(s.variable)} = ${this.#withOld(`${array}[${index}]`, s.item)};`;
        return `${this.#name("t", s.target)}: for (${header}) { ${this.#step} ${item} ${this.#statement(s.body)} }`;
      }
      case "labelled":
        return `${this.#name("t", s.target)}: { ${this.#statement(s.body)} }`;
      case "switch": {
        const cases = s.cases.map(({ labels, statements, isRule }) => {
          const heads = labels.map((label) => (label === undefined ? "default:" : `case ${constantCode(label)}:`));
          return `${heads.join(" ")} ${this.#statements(statements)} ${isRule ? "break;" : ""}`;
        });
        return `${this.#name("t", s.target)}: switch (${this.expression(s.value)}) { ${cases.join("\n")} }`;
      }
      case "break":
      case "continue":
        return `${s.kind} ${this.#name("t", s.target)};`;
      case "return":
        return `return ${s.value ? this.expression(s.value) : "self"};`;
      case "throw":
        return `raise("${s.name}", ${s.message ? this.expression(s.message) : "null"}, ${s.line});`;
      case "try": {
        const handlers = s.handlers.map(({ names, variable, body }) =>
          `if (isCaught(thrown, ${JSON.stringify(names)})) { ${this.#declare(variable)} = thrown; ${this.#statement(body)} } else`);
        return `try ${this.#statement(s.body)} catch (thrown) { ${handlers.join(" ")} throw thrown; } finally { ${s.atLast ? this.#statement(s.atLast) : ""} }`;
      }
    }
  }

  #statements(statements: Statement[]): string {
    return statements.map((each) => this.#statement(each)).join("\n");
  }

  #list(expressions: Expression[]): string {
    return expressions.map((each) => this.expression(each)).join(", ");
  }

  #withOld(old: string, value: Expression): string {
    const outer = this.#old;
    this.#old = old;
    const code = this.expression(value);
    this.#old = outer;
    return code;
  }

  expression(e: Expression): string {
    if (e.constant !== undefined) return constantCode(e.constant);
    switch (e.kind) {
      case "constant":
      case "null":
        return "null";
      case "old":
        return this.#old;
      case "self":
        return `self${".outer".repeat(e.outward)}`;
      case "local":
        return this.#name("v", e.variable);
      case "field":
        return `${e.object ? this.#notNull(e.object) : this.#statics(e.field.owner)}.${this.#name("f", e.field)}`;
      case "element":
        return `${getterOf(e.type)}(${this.#list([e.array, e.index])}, ${e.line})`;
      case "length":
        return `${this.#notNull(e.array)}.length`;
      case "convert":
        return conversionCode(e.operand.type, e.type, this.expression(e.operand));
      case "unary":
        return unaryCode(e.operator, e.type, this.expression(e.operand));
      case "binary":
        return binaryCode(e.operator, e.left.type, this.expression(e.left), this.expression(e.right), e.line);
      case "choice":
        return `(${this.expression(e.condition)} ? ${this.expression(e.yes)} : ${this.expression(e.no)})`;
      case "assign":
        return this.#assignment(e.target, this.expression(e.value));
      case "update":
        return this.#update(e);
      case "call": {
        const object = e.object ? this.#notNull(e.object) : `(${this.#statics(e.routine.owner)}, null)`;
        return `${this.routine(e.routine)}(${object}, ${this.#list(e.args)})`;
      }
      case "construct": {
        const { owner } = e.routine;
        const object = `(${this.setUp(owner)}, { outer: ${e.object ? this.expression(e.object) : "null"}, ${this.#defaults(owner, false)} })`;
        return `${this.routine(e.routine)}(${object}, ${this.#list(e.args)})`;
      }
      case "library":
        return `library[${e.index}](${[...e.args.map((each) => this.expression(each)), e.line]})`;
      case "new array":
        return `newArray("${itemName(e.type, e.sizes.length)}", [${this.#list(e.sizes)}], ${e.line})`;
      case "array of":
        return `arrayWith("${itemName(e.type, 1)}", [${this.#list(e.items)}])`;
    }
  }

  /** Within a class's own code, the class is already set up. */
  #statics(own: Class): string {
    const ready = this.setUp(own);
    return own === this.#owner ? this.#name("c", own) : ready;
  }

  #notNull(e: Expression): string {
    return e.kind === "self" ? this.expression(e) : `notNull(${this.expression(e)}, ${e.line})`;
  }

  #assignment(target: Expression, value: string): string {
    if (target.kind === "element") return `store(${this.#list([target.array, target.index])}, ${value}, ${target.line})`;
    return `(${this.expression({ ...target, constant: undefined })} = ${value})`;
  }

  /** The parts of the target are evaluated once, and the target is read before the operand is evaluated. */
  #update({ target, value, givesOld }: Expression & { kind: "update" }): string {
    const [old, holder, index] = [this.#temporary(), this.#temporary(), this.#temporary()];
    let place: string;
    let reading: string;
    if (target.kind === "element") {
      place = `${holder}[${index}]`;
      reading = `${getterOf(target.type)}(${holder} = ${this.expression(target.array)}, ${index} = ${this.expression(target.index)}, ${target.line})`;
    } else if (target.kind === "field" && target.object) {
      place = `${holder}.${this.#name("f", target.field)}`;
      reading = `(${holder} = ${this.#notNull(target.object)}, ${place})`;
    } else {
      place = reading = this.expression(target);
    }
    return `(${old} = ${reading}, ${place} = ${this.#withOld(old, value)}${givesOld ? `, ${old}` : ""})`;
  }
}

function getterOf(item: Type): string {
  return isPrimitive(item) ? "numberAt" : "objectAt";
}

/** Names what an array holds so many levels down, as the runtime knows it. */
function itemName(type: Type, levels: number): string {
  if (levels > 0 && type.element) return itemName(type.element, levels - 1);
  return isPrimitive(type) ? type.name : "object";
}
