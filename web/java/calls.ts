// Checks a call, and chooses among the overloads of its method.

import { known } from "./declarations.ts";
import { expression, ignored, qualifier } from "./expressions.ts";
import { CompileError, errors, refuse, refuseConstruct } from "./faults.ts";
import { isFormatFor, library, parameterType } from "./library.ts";
import { assigned, asText } from "./operators.ts";
import type { Class, Expression, Routine } from "./program.ts";
import type { Scope } from "./scope.ts";
import { child, last, malformed, type Node } from "./syntax.ts";
import { builder, isPrimitive, type Type, widens } from "./types.ts";

/** Every class has these, from Object. */
const inherited = new Set("equals hashCode toString getClass clone notify notifyAll wait finalize".split(" "));

const ofPrintStream = new Set([...inherited, ..."print println printf format append write writeBytes flush close checkError charset".split(" ")]);

export function call(scope: Scope, node: Node): Expression {
  const name = child(node, "MethodName") ?? malformed(node);
  const { text, line } = name;
  if (node.children.length > 3 || node.children[0].kind === "super") refuseConstruct(node);
  const before = node.children[0] === name ? undefined : qualifier(scope, node.children[0]);
  if (before && "library" in before) {
    if (before.library === "System.out" && !ofPrintStream.has(text)) throw new CompileError(line, errors.noMember(before.library, `${text}()`));
    return libraryCall(scope, `${before.library.replace(/^java\.(util|lang)\./, "")}.${text}`, [], node);
  }

  const object = before && "value" in before ? before.value : undefined;
  const owner = before && "own" in before ? before.own : object?.type.own;
  if (object && !owner) return callOnValue(scope, object, name, node);
  if (inherited.has(text)) refuse(line, text);
  const overloads = owner ? owner.methods.filter((method) => method.name === text) : scope.methods(text);
  if (overloads.length === 0 && owner) throw new CompileError(line, errors.noMember(owner.name, `${text}()`));
  if (overloads.length === 0) scope.undeclared(name);

  const { routine, args } = chosen(scope, overloads, last(node));
  const result = { kind: "call", routine, args, type: known(routine.returns, line), line } as const;
  if (routine.isStatic) return { ...result, object: object && ignored(object) };
  if (before && !object) throw new CompileError(line, errors.notStatic(text));
  return { ...result, object: object ?? scope.selfOf(routine.owner, name) };
}

function callOnValue(scope: Scope, object: Expression, { text, line }: Node, node: Node): Expression {
  const { type } = object;
  if (isPrimitive(type) || (type.element && !inherited.has(text))) throw new CompileError(line, errors.noMember(type.name, `${text}()`));
  return libraryCall(scope, `${type.element ? "array" : type.name}.${text}`, [object], node);
}

export function construction(scope: Scope, node: Node): Expression {
  const { line } = node;
  if (node.children[0].kind !== "new" || node.children.length !== 3) refuseConstruct(node);
  const type = known(scope.declarations.typeOf(node.children[1], scope.owner), line);
  if (type === builder) return libraryCall(scope, "new StringBuilder", [], node);
  if (isPrimitive(type)) malformed(node);
  const own = type.own ?? refuseConstruct(node);
  const object = own.isInner && own.outer ? scope.selfOf(own.outer, node.children[1]) : undefined;
  return { kind: "construct", ...chosen(scope, own.constructors, last(node)), object, type, line };
}

/** Checks the this(…) that starts a constructor. */
export function delegation(scope: Scope, owner: Class, node: Node): Expression {
  const { routine, args } = chosen(scope, owner.constructors, last(node));
  if (routine === scope.routine) malformed(node);
  return { kind: "call", routine, args, object: scope.selfOf(owner, node), type: routine.returns, line: node.line };
}

const typesOf = (typed: { type: Type }[]) => typed.map(({ type }) => type);
const takes = (parameters: Type[], given: Type[]) => given.length === parameters.length && given.every((type, i) => widens(type, parameters[i]));

function chosen(scope: Scope, overloads: Routine[], list: Node): { routine: Routine; args: Expression[] } {
  const { line } = list;
  for (const { type } of overloads.flatMap(({ parameters }) => parameters)) known(type, line);
  const given = list.children.map((node) => expression(scope, node));
  const fitting = overloads.filter(({ parameters }) => takes(typesOf(parameters), typesOf(given)));
  const routine = fitting.find((narrowest) => fitting.every((other) => takes(typesOf(other.parameters), typesOf(narrowest.parameters))));
  if (!routine) throw new CompileError(line, errors.noOverload(overloads[0].name, given.map(({ type }) => type.name).join(", ")));
  scope.checkAccess(routine, line);
  // Whether an exception must be caught is not worked out.
  const unhandled = routine.throws.find((name) => !scope.routine.throws.includes(name) && !scope.routine.throws.includes("Exception"));
  if (unhandled) refuse(line, `throws ${unhandled}`);
  return { routine, args: given.map((value, i) => assigned(value, routine.parameters[i].type)) };
}

/** A method of an object takes the object first. The library has only some overloads, so a call that fits none is refused. */
function libraryCall(scope: Scope, name: string, objects: Expression[], node: Node): Expression {
  const line = last(node).line;
  if (!library.some((entry) => entry.name === name)) refuse(line, name);
  const given = [...objects, ...last(node).children.map((each) => expression(scope, each))];
  for (const [index, entry] of library.entries()) {
    if (entry.name !== name) continue;
    if (entry.parameters[0] === "format" && isFormatFor(given[0]?.constant, typesOf(given.slice(1)))) {
      const items = given.slice(1).map(asText);
      const values: Expression = { kind: "array of", items, type: parameterType("String[]", given[0].type), line };
      return { kind: "library", index, args: [given[0], values], type: parameterType(entry.returns, given[0].type), line };
    }
    const args = entry.parameters.length === given.length ? argumentsFor(entry.parameters, given) : undefined;
    if (args) return { kind: "library", index, args, type: parameterType(entry.returns, given[0]?.type), line };
  }
  return refuse(line, `${name}(${given.slice(objects.length).map(({ type }) => type.name).join(", ")})`);
}

function argumentsFor(parameters: string[], given: Expression[]): Expression[] | undefined {
  const args = [];
  for (const [i, value] of given.entries()) {
    const isShown = parameters[i] === "shown" && !["null", "char[]"].includes(value.type.name); // which have overloads of their own
    const type = parameterType(parameters[i], given[0].type);
    if (!isShown && (type.isUnknown || !widens(value.type, type))) return undefined;
    args.push(isShown ? asText(value) : assigned(value, type));
  }
  return args;
}
