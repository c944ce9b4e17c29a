// Writes Java's operators and conversions in JavaScript. A long is a bigint, and every other number is a number.

import type { Constant } from "./program.ts";
import { boolean, builder, byte, char, float, int, isFloating, isPrimitive, long, short, string, type Type } from "./types.ts";

export function constantCode(value: Constant): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `(${value}n)`;
  return Object.is(value, -0) ? "(-0)" : `(${value})`;
}

export function defaultCode(type: Type): string {
  if (!isPrimitive(type)) return "null";
  return type === boolean ? "false" : constantCode(type === long ? 0n : 0);
}

/** Brings an exact result back into the range of its type. */
function wrapped(type: Type, code: string): string {
  if (type === int) return `((${code}) | 0)`;
  if (type === long) return `BigInt.asIntN(64, ${code})`;
  if (type === float) return `Math.fround(${code})`;
  if (type === short) return `((${code}) << 16 >> 16)`;
  if (type === byte) return `((${code}) << 24 >> 24)`;
  if (type === char) return `((${code}) & 65535)`;
  return `(${code})`;
}

export function unaryCode(operator: string, type: Type, operand: string): string {
  return operator === "+" ? operand : wrapped(type, `${operator}${operand}`);
}

/** type is that of the left operand. */
export function binaryCode(operator: string, type: Type, left: string, right: string, line: number): string {
  if (operator === "==" || operator === "!=") return `(${left} ${operator}= ${right})`;
  if (/^(<=?|>=?|&&|\|\|)$/.test(operator)) return `(${left} ${operator} ${right})`;
  if (type === string) return `("" + ${left} + ${right})`;
  if (type === boolean) return `((${left} ${operator} ${right}) !== 0)`;
  if (type === int && operator === "*") return `Math.imul(${left}, ${right})`;
  if ((operator === "/" || operator === "%") && !isFloating(type)) return wrapped(type, `${left} ${operator} divisor(${right}, ${line})`);
  if (type === long && operator === ">>>") return wrapped(type, `BigInt.asUintN(64, ${left}) >> BigInt(${right} & 63)`);
  if (type === long && (operator === "<<" || operator === ">>")) return wrapped(type, `${left} ${operator} BigInt(${right} & 63)`);
  return wrapped(type, `${left} ${operator} ${right}`);
}

export function conversionCode(from: Type, to: Type, code: string): string {
  if (to === string) return textCode(from, code);
  if (isFloating(to)) return wrapped(to, `Number(${code})`);
  if (to === long) return isFloating(from) ? `toLong(${code})` : `BigInt(${code})`;
  if (from === long) return wrapped(to, `Number(BigInt.asIntN(32, ${code}))`);
  return wrapped(to, isFloating(from) ? `toInt(${code})` : code);
}

function textCode(from: Type, code: string): string {
  if (from === char) return `String.fromCharCode(${code})`;
  if (from === builder) return `String(${code}?.text ?? null)`;
  return isPrimitive(from) ? `String(${code})` : `(${code} === null ? "null" : ${JSON.stringify(`${from.name}@1`)})`;
}
