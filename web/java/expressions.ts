// Checks an expression, and resolves its variables.

import { call, construction } from "./calls.ts";
import { known, mayBeOfLibrary } from "./declarations.ts";
import { CompileError, errors, Refusal, refuse, refuseConstruct } from "./faults.ts";
import { constants } from "./library.ts";
import { constant, integer, literal } from "./literals.ts";
import { assigned, binary, cast, choice, increment, unary, update } from "./operators.ts";
import type { Class, Expression, Field } from "./program.ts";
import { Scope } from "./scope.ts";
import { child, childrenOf, last, malformed, type Node } from "./syntax.ts";
import { arrayOf, boolean, int, isPrimitive, nullType, string, type Type, voidType } from "./types.ts";

export function expression(scope: Scope, node: Node): Expression {
  const [first, second, third] = node.children;
  const { line } = node;
  const checked = (operand: Node) => expression(scope, operand);
  switch (node.kind) {
    case "IntegerLiteral":
    case "FloatingPointLiteral":
    case "BooleanLiteral":
    case "CharacterLiteral":
    case "StringLiteral":
      return literal(node);
    case "null":
      return { kind: "null", type: nullType, line };
    case "this":
      return scope.selfOf(scope.owner, node);
    case "Identifier":
      return variableNamed(scope, node) ?? scope.undeclared(node);
    case "ParenthesizedExpression":
      return checked(first);
    case "FieldAccess":
      return member(scope, node);
    case "ArrayAccess":
      return element(checked(first), checked(second));
    case "UnaryExpression":
      return unary(first.text, second.kind === "IntegerLiteral" ? integer(second, first.text === "-") : checked(second));
    case "BinaryExpression":
      return binary(second.text, checked(first), checked(third), second.line);
    case "TernaryExpression":
      return choice(condition(scope, first), checked(third), checked(last(node)));
    case "CastExpression":
      return cast(checked(last(node)), known(scope.declarations.typeOf(first, scope.owner), line));
    case "UpdateExpression":
      return first.kind === "UpdateOp" ? increment(first.text, target(scope, second), false) : increment(second.text, target(scope, first), true);
    case "AssignmentExpression":
      return assignment(scope, first, second.text, third);
    case "ArrayCreationExpression":
      return newArray(scope, node);
    case "MethodInvocation":
      return call(scope, node);
    case "ObjectCreationExpression":
      return construction(scope, node);
    default:
      return refuseConstruct(node);
  }
}

export function condition(scope: Scope, node: Node): Expression {
  return assigned(expression(scope, node), boolean);
}

/** Checks what follows the = of a declaration, which may be a list in braces. */
export function initializer(scope: Scope, node: Node, type: Type): Expression {
  if (node.kind !== "ArrayInitializer") return assigned(expression(scope, node), type);
  const itemType = type.element;
  if (!itemType) throw new CompileError(node.line, errors.mismatch("{…}", type.name));
  if (node.tokens.some(({ kind }, i) => kind === "," && node.tokens[i + 1].kind === ",")) malformed(node);
  return { kind: "array of", items: node.children.map((item) => initializer(scope, item, itemType)), type, line: node.line };
}

export function initializerOf(declarator: Node): Node | undefined {
  return child(declarator, "AssignOp") && last(declarator);
}

function variableNamed(scope: Scope, node: Node, isRead = true): Expression | undefined {
  const { text, line } = node;
  const variable = scope.local(text);
  if (variable) return { kind: "local", variable, constant: variable.constant, type: known(variable.type, line), line };
  const field = scope.field(text);
  if (!field) return undefined;
  if (isRead && scope.laterFields.includes(field)) throw new CompileError(line, errors.usedAbove(text));
  if (isRead && scope.blankFinals.has(field)) throw new CompileError(line, errors.unassigned(text));
  const object = field.isStatic ? undefined : scope.selfOf(field.owner, node);
  return { ...fieldOf(scope, field, object, line), constant: constantIn(scope, field) };
}

function fieldOf(scope: Scope, field: Field, object: Expression | undefined, line: number): Expression {
  scope.checkAccess(field, line);
  return { kind: "field", field, object, type: known(field.type, line), line };
}

/** A final field may be used above its declaration, so its constant is found when it is first wanted. */
function constantIn(scope: Scope, field: Field): Expression["constant"] {
  const node = initializerOf(field.declarator);
  if (node && field.isFinal && !field.isFolded && (isPrimitive(field.type) || field.type === string)) {
    field.isFolded = true;
    const setup = field.isStatic ? field.owner.staticSetup : field.owner.objectSetup;
    field.constant = initializer(new Scope(scope.declarations, setup), node, field.type).constant;
  }
  return field.constant;
}

/** What stands before a dot: a value, one of the file's classes, or the name of something in the library. */
export type Qualifier = { value: Expression } | { own: Class } | { library: string };

export function qualifier(scope: Scope, node: Node): Qualifier {
  const { kind, text, line } = node;
  if (kind === "FieldAccess") {
    const before = qualifier(scope, node.children[0]);
    const name = last(node).text;
    const nested = "own" in before && !before.own.fields.has(name) ? before.own.nested.get(name) : undefined;
    if (nested) return { own: known(nested.type, line).own ?? nested };
    if ("library" in before && lacksField(before.library, name)) throw new CompileError(line, errors.noMember(before.library, name));
    if ("library" in before && !constants.has(`${before.library}.${name}`)) return { library: `${before.library}.${name}` };
    return { value: memberOf(scope, before, node) };
  }
  const value = kind === "Identifier" ? variableNamed(scope, node) : expression(scope, node);
  if (value) return { value };
  const own = scope.declarations.classNamed(text, scope.owner);
  if (own) return { own: known(own.type, line).own ?? own };
  if (text === "Arrays" && !scope.declarations.imports.some((name) => name === "java.util.*" || name === "java.util.Arrays")) {
    throw new CompileError(line, errors.notImported(text));
  }
  return mayBeOfLibrary(text) || /^javax?$/.test(text) ? { library: text } : scope.undeclared(node);
}

/** The fields of these classes are constants in capitals, but for the three streams. */
function lacksField(owner: string, name: string): boolean {
  const isStream = owner === "System" && ["in", "out", "err"].includes(name);
  return ["System", "String", "Math", "Arrays", "Integer"].includes(owner) && /^[a-z]/.test(name) && !isStream;
}

function member(scope: Scope, node: Node): Expression {
  if (node.children.some(({ kind }, i) => kind === "super" || (kind === "this" && i > 0))) refuseConstruct(node);
  return memberOf(scope, qualifier(scope, node.children[0]), node);
}

function memberOf(scope: Scope, before: Qualifier, node: Node): Expression {
  const { text: name, line } = last(node);
  if ("library" in before) {
    const [value, type] = constants.get(`${before.library}.${name}`) ?? refuse(line, node.text);
    return constant(value, type, line);
  }
  if ("value" in before && before.value.type.element && name === "length") return { kind: "length", array: before.value, type: int, line };
  const type = "own" in before ? before.own.type : before.value.type;
  const field = type.own?.fields.get(name);
  if (name === "this") refuseConstruct(node);
  if (!field) throw new CompileError(line, errors.noMember(type.name, name));
  if ("own" in before && !field.isStatic) throw new CompileError(line, errors.notStatic(name));
  if ("own" in before) return { ...fieldOf(scope, field, undefined, line), constant: constantIn(scope, field) };
  return fieldOf(scope, field, field.isStatic ? ignored(before.value) : before.value, line);
}

/** Java evaluates the object before a static member, and drops it. */
export function ignored(object: Expression): undefined {
  if (object.kind === "self" || object.kind === "local") return undefined;
  throw new Refusal(object.line, ["a static member that is reached through an object", "객체를 거쳐 접근하는 static 멤버"]);
}

function element(array: Expression, index: Expression): Expression {
  const type = array.type.element;
  if (!type) throw new CompileError(array.line, errors.notArray(array.type.name));
  return { kind: "element", array, index: assigned(index, int), type, line: array.line };
}

function assignment(scope: Scope, left: Node, operator: string, right: Node): Expression {
  const changed = target(scope, left, operator === "=");
  const value = expression(scope, right);
  if (operator !== "=") return update(operator.slice(0, -1), changed, value, false);
  if (changed.kind === "field") scope.blankFinals.delete(changed.field);
  return { kind: "assign", target: changed, value: assigned(value, changed.type), type: changed.type, line: left.line };
}

function target(scope: Scope, node: Node, isOnlyWritten = false): Expression {
  const named = isOnlyWritten && node.kind === "Identifier" ? variableNamed(scope, node, false) : undefined;
  const changed = named ?? expression(scope, node);
  if (changed.kind === "element") return changed;
  const variable = (changed.kind === "local" && changed.variable) || (changed.kind === "field" && changed.field);
  if (!variable) throw new CompileError(node.line, errors.notVariable());
  if (variable.isFinal && !(isOnlyWritten && changed.kind === "field" && isBeingSetUp(scope, changed.field))) {
    throw new CompileError(node.line, errors.isFinal(variable.name));
  }
  return changed;
}

/** A final field with no initializer is assigned while its class or its object is made. */
function isBeingSetUp({ routine, owner }: Scope, field: Field): boolean {
  const setups = field.isStatic ? [owner.staticSetup] : [owner.objectSetup, ...owner.constructors];
  return field.owner === owner && !initializerOf(field.declarator) && setups.includes(routine);
}

function newArray(scope: Scope, node: Node): Expression {
  const { line } = node;
  const dimensions = childrenOf(node, "Dimension");
  const sizes = dimensions.flatMap(({ children }) => children);
  const list = child(node, "ArrayInitializer");
  const itemType = known(scope.declarations.typeOf(node.children[1], scope.owner), line);
  const sizesComeFirst = dimensions.slice(0, sizes.length).every(({ children }) => children.length > 0);
  if (itemType === voidType || !sizesComeFirst || (sizes.length === 0) !== (list !== undefined)) malformed(node);
  const type = arrayOf(itemType, dimensions.length);
  if (list) return initializer(scope, list, type);
  return { kind: "new array", sizes: sizes.map((size) => assigned(expression(scope, size), int)), type, line };
}
