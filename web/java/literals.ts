// Reads the value of a literal.

import { CompileError, errors, refuseConstruct } from "./faults.ts";
import type { Constant, Expression } from "./program.ts";
import { malformed, type Node } from "./syntax.ts";
import { boolean, char, double, float, int, long, string, type Type } from "./types.ts";

export function constant(value: Constant, type: Type, line: number): Expression {
  return { kind: "constant", constant: value, type, line };
}

export function literal(node: Node): Expression {
  switch (node.kind) {
    case "IntegerLiteral":
      return integer(node, false);
    case "FloatingPointLiteral":
      return floating(node);
    case "BooleanLiteral":
      return constant(node.text === "true", boolean, node.line);
    case "StringLiteral":
      return constant(unquoted(node), string, node.line);
    default:
      if (unquoted(node).length !== 1) malformed(node);
      return constant(unquoted(node).charCodeAt(0), char, node.line);
  }
}

/** The least int and the least long can be written only after a minus. */
export function integer(node: Node, followsMinus: boolean): Expression {
  const isLong = /l$/i.test(node.text);
  const digits = node.text.replace(/_|l$/gi, "");
  if (/^0\d*[89]/.test(digits)) malformed(node);
  const value = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  const bits = isLong ? 64 : 32;
  const isDecimal = !/^0./.test(digits);
  const most = isDecimal ? 2n ** BigInt(bits - 1) - (followsMinus ? 0n : 1n) : 2n ** BigInt(bits) - 1n;
  if (value > most) throw new CompileError(node.line, errors.tooLarge(node.text));
  const signed = BigInt.asIntN(bits, value);
  return isLong ? constant(signed, long, node.line) : constant(Number(signed), int, node.line);
}

function floating(node: Node): Expression {
  const isFloat = /f$/i.test(node.text);
  const written = Number(node.text.replace(/_|[fd]$/gi, ""));
  const value = isFloat ? Math.fround(written) : written;
  if (!Number.isFinite(value)) refuseConstruct(node);
  return constant(value, isFloat ? float : double, node.line);
}

const escaped: Record<string, string | undefined> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", s: " ", '"': '"', "'": "'", "\\": "\\" };

function unquoted(node: Node): string {
  return node.text.slice(1, -1).replace(/\\(u.{4}|[0-3]?[0-7]{1,2}|.)/g, (_, code: string) => {
    if (code[0] === "u") return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    if (/^[0-7]/.test(code)) return String.fromCharCode(Number.parseInt(code, 8));
    return escaped[code] ?? malformed(node);
  });
}
