// Checks the types of operators and conversions, whose operands are already checked.

import { valueOf } from "./emit.ts";
import { CompileError, errors, refuse } from "./faults.ts";
import type { Expression } from "./program.ts";
import {
  boolean, char, holds, int, isIntegral, isNumeric, isReference, nullType, promoted, short, string, type Type, voidType, widens,
} from "./types.ts";

/** Java's rules on narrowing and on endless loops depend on which expressions are constants. */
function folded(expression: Expression, ...operands: Expression[]): Expression {
  if (operands.every((operand) => operand.constant !== undefined)) expression.constant = valueOf(expression);
  return expression;
}

function converted(operand: Expression, type: Type): Expression {
  if (operand.type === type) return operand;
  if (operand.type === nullType) return { ...operand, type };
  return folded({ kind: "convert", operand, type, line: operand.line }, operand);
}

function mismatch(value: Expression, wanted: Type): never {
  throw new CompileError(value.line, errors.mismatch(value.type.name, wanted.name));
}

/** Converts a value as for a variable of some type. */
export function assigned(value: Expression, type: Type): Expression {
  if (!widens(value.type, type) && !holds(type, value.type, value.constant)) mismatch(value, type);
  return converted(value, type);
}

export function cast(value: Expression, type: Type): Expression {
  if (!widens(value.type, type) && !(isNumeric(value.type) && isNumeric(type))) mismatch(value, type);
  return converted(value, type);
}

/** No text can be looked into in the subset, so a text that differs from Java's changes no answer. */
export function asText(value: Expression): Expression {
  if (value.type === voidType) mismatch(value, string);
  if (value.type.own?.methods.some(({ name }) => name === "toString")) refuse(value.line, "toString");
  return converted(value, string);
}

function badOperands(operator: string, ...operands: Expression[]): never {
  throw new CompileError(operands[0].line, errors.operands(operator, operands.map(({ type }) => type.name).join(", ")));
}

export function unary(operator: string, value: Expression): Expression {
  const fits = { "!": value.type === boolean, "~": isIntegral(value.type) }[operator] ?? isNumeric(value.type);
  if (!fits) badOperands(operator, value);
  const operand = operator === "!" ? value : converted(value, promoted(value.type));
  return folded({ kind: "unary", operator, operand, type: operand.type, line: value.line }, operand);
}

export function binary(operator: string, left: Expression, right: Expression, line: number): Expression {
  const both = (test: (type: Type) => boolean) => test(left.type) && test(right.type);
  const isAmong = (operators: string) => operators.split(" ").includes(operator);
  const combined = (a: Expression, b: Expression, type = a.type) => folded({ kind: "binary", operator, left: a, right: b, type, line }, a, b);
  const common = promoted(left.type, right.type);

  if (operator === "+" && !both((type) => type !== string)) return combined(asText(left), asText(right));
  if ((isAmong("+ - * / %") && both(isNumeric)) || (isAmong("& | ^") && both(isIntegral))) {
    return combined(converted(left, common), converted(right, common));
  }
  if (isAmong("<< >> >>>") && both(isIntegral)) return combined(converted(left, promoted(left.type)), converted(right, int));
  if (isAmong("< <= > >= == !=") && both(isNumeric)) return combined(converted(left, common), converted(right, common), boolean);
  if (isAmong("&& || & | ^ == !=") && both((type) => type === boolean)) return combined(left, right);
  if (isAmong("== !=") && both((type) => type === string)) refuse(line, `String ${operator} String`);
  if (isAmong("== !=") && both(isReference) && (widens(left.type, right.type) || widens(right.type, left.type))) return combined(left, right, boolean);
  return badOperands(operator, left, right);
}

export function choice(condition: Expression, yes: Expression, no: Expression): Expression {
  const type = typeOfChoice(yes, no);
  return folded({ kind: "choice", condition, yes: converted(yes, type), no: converted(no, type), type, line: condition.line }, condition, yes, no);
}

function typeOfChoice(yes: Expression, no: Expression): Type {
  for (const [one, other] of [[yes, no], [no, yes]]) {
    if (one.type === voidType) badOperands("?:", yes, no);
    if (other.type === int && holds(one.type, int, other.constant)) return one.type;
  }
  if (isNumeric(yes.type) && isNumeric(no.type) && yes.type !== no.type) {
    const areByteAndShort = [yes, no].every(({ type }) => widens(type, short) && type !== char);
    return areByteAndShort ? short : promoted(yes.type, no.type);
  }
  if (widens(yes.type, no.type)) return no.type;
  if (widens(no.type, yes.type)) return yes.type;
  // Java would box the two, and their common type may well be allowed where they stand.
  return refuse(yes.line, `? ${yes.type.name} : ${no.type.name}`);
}

/** Checks target += operand, or the like, which has a cast built in. */
export function update(operator: string, target: Expression, operand: Expression, givesOld: boolean): Expression {
  const { type, line } = target;
  const value = cast(binary(operator, { kind: "old", type, line }, operand, line), type);
  return { kind: "update", target, value, givesOld, type, line };
}

export function increment(operator: string, target: Expression, givesOld: boolean): Expression {
  if (!isNumeric(target.type)) badOperands(operator, target);
  return update(operator[0], target, { kind: "constant", constant: 1, type: int, line: target.line }, givesOld);
}
