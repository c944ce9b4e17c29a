// The part of Java's library that the subset has. Each function takes the line of its call last.

import type { Constant } from "./program.ts";
import { type Item, type List, newArrayLike, notNull, raise, toInt, toLong } from "./runtime.ts";
import { arrayOf, boolean, builtIn, char, double, int, isIntegral, isNumeric, long, short, string, type Type } from "./types.ts";

export interface Entry {
  name: string;
  parameters: string[];
  returns: string;
  run: (...args: never[]) => unknown;
}

/** The end of what a run has printed. */
export const output = { text: "" };

export const constants = new Map<string, [Constant, Type]>([
  ["Integer.MAX_VALUE", [2 ** 31 - 1, int]],
  ["Integer.MIN_VALUE", [-(2 ** 31), int]],
  ["Long.MAX_VALUE", [2n ** 63n - 1n, long]],
  ["Long.MIN_VALUE", [-(2n ** 63n), long]],
  ["Short.MAX_VALUE", [32767, short]],
  ["Short.MIN_VALUE", [-32768, short]],
  ["Math.PI", [Math.PI, double]],
]);

/**
 * Returns the type that a word of a signature stands for, given the type of the first argument. "array" is that type if it is an
 * array, and "item" is its items' type. "copyable" and "numbers" are fewer arrays. A word that stands for no type here gives an unknown type.
 */
export function parameterType(word: string, first: Type | undefined): Type {
  const item = first?.element;
  const relative: Record<string, Type | undefined | false> = {
    array: item && first,
    item,
    copyable: item && item !== boolean && first,
    numbers: item && isNumeric(item) && first,
    nested: item?.element && first,
    Exception: first?.name === "Exception" && first,
    "String[]": arrayOf(string),
  };
  return builtIn.get(word) ?? (relative[word] || { name: word, isUnknown: true });
}

/** Reports whether a format is a constant that fits its values, so that Java would not throw. */
export function isFormatFor(format: unknown, values: Type[]): boolean {
  if (typeof format !== "string" || values.some((type) => type.element)) return false;
  const fields = format.replace(/%[n%]/g, "").match(/%(?:(?:-?[1-9]\d*)?[ds]|0[1-9]\d*d)?/g) ?? [];
  const fits = (field: string, i: number) => field.endsWith("s") || (field.endsWith("d") && isIntegral(values[i]) && values[i] !== char);
  return fields.length === values.length && fields.every(fits);
}

function formatted(format: string, values: string[]): string {
  return format.replace(/%([-\d]*)(.)/g, (_, width: string, letter: string) => {
    const text = { n: "\n", "%": "%" }[letter] ?? String(values.shift());
    return width.startsWith("-") ? text.padEnd(-Number(width)) : text.padStart(Number(width), width.startsWith("0") ? "0" : " ");
  });
}

function print(text: string | null): void {
  const mostKept = 1000;
  output.text += text;
  if (output.text.length > 2 * mostKept) output.text = output.text.slice(-mostKept);
}

function shown(array: List | null): string {
  if (array === null) return "null";
  return `[${Array.from(array, (item) => (typeof item === "object" ? shown(item as List | null) : String(item))).join(", ")}]`;
}

function checkRange(array: List | null, start: number, end: number, line: number): List {
  const { length } = notNull(array, line);
  if (start > end) raise("IllegalArgumentException", `fromIndex(${start}) > toIndex(${end})`, line);
  if (start < 0 || end > length) raise("ArrayIndexOutOfBoundsException", `Array index out of range: ${start < 0 ? start : end}`, line);
  return notNull(array, line);
}

function copy(from: List | null, start: number, to: List | null, at: number, count: number, line: number): void {
  const [source, target] = [notNull(from, line), notNull(to, line)];
  if (Math.min(start, at, count) < 0 || start + count > source.length || at + count > target.length) {
    raise("ArrayIndexOutOfBoundsException", `arraycopy: ${count} items from index ${start} to index ${at} are out of bounds`, line);
  }
  const items = source.slice(start, start + count); // the two ranges may overlap
  for (let i = 0; i < count; i++) target[at + i] = items[i];
}

function copyOfRange(array: List | null, start: number, length: number, line: number): List {
  const part = newArrayLike(notNull(array, line), length, line);
  copy(array, start, part, 0, Math.min(length, notNull(array, line).length - start), line);
  return part;
}

/** Engines may round other powers differently from Java. */
function power(base: number, exponent: number): number {
  if (!Number.isInteger(base) || !Number.isInteger(exponent) || exponent < 0 || exponent > 64) return base ** exponent;
  return Number(BigInt(base) ** BigInt(exponent));
}

interface Builder {
  text: string;
}

type Row = [signature: string, run: Entry["run"]];

/** Of two overloads, the narrower comes first. */
const rows: Row[] = [
  ["Math.abs(int) int", (a: number) => Math.abs(a) | 0],
  ["Math.abs(long) long", (a: bigint) => BigInt.asIntN(64, a < 0n ? -a : a)],
  ["Math.abs(float) float", (a: number) => Math.abs(a)],
  ["Math.abs(double) double", (a: number) => Math.abs(a)],
  ...["int", "long", "float", "double"].flatMap((type): Row[] => [
    [`Math.min(${type}, ${type}) ${type}`, type === "long" ? (a: bigint, b: bigint) => (a < b ? a : b) : (a: number, b: number) => Math.min(a, b)],
    [`Math.max(${type}, ${type}) ${type}`, type === "long" ? (a: bigint, b: bigint) => (a > b ? a : b) : (a: number, b: number) => Math.max(a, b)],
  ]),
  ["Math.pow(double, double) double", power],
  ["Math.sqrt(double) double", (a: number) => Math.sqrt(a)],
  ["Math.floor(double) double", (a: number) => Math.floor(a)],
  ["Math.ceil(double) double", (a: number) => Math.ceil(a)],
  ["Math.round(float) int", (a: number) => toInt(Math.round(a))],
  ["Math.round(double) long", (a: number) => toLong(Math.round(a))],
  ["Math.signum(float) float", (a: number) => Math.sign(a)],
  ["Math.signum(double) double", (a: number) => Math.sign(a)],
  ["Integer.signum(int) int", (a: number) => Math.sign(a)],
  ["Integer.compare(int, int) int", (a: number, b: number) => Math.sign(a - b)],

  ["array.clone(array) array", (array: List | null, line: number) => notNull(array, line).slice()],
  ["System.arraycopy(array, int, array, int, int) void", copy],
  ["Arrays.fill(array, item) void", (array: List | null, value: Item, line: number) => notNull(array, line).fill(value as never)],
  [
    "Arrays.fill(array, int, int, item) void",
    (array: List | null, start: number, end: number, value: Item, line: number) => checkRange(array, start, end, line).fill(value as never, start, end),
  ],
  ["Arrays.copyOf(copyable, int) array", (array: List | null, length: number, line: number) => copyOfRange(array, 0, length, line)],
  [
    "Arrays.copyOfRange(copyable, int, int) array",
    (array: List | null, start: number, end: number, line: number) =>
      start > end ? raise("IllegalArgumentException", `${start} > ${end}`, line) : copyOfRange(array, start, end - start, line),
  ],
  ["Arrays.sort(numbers) void", (array: Int32Array | null, line: number) => notNull(array, line).sort()],
  ["Arrays.toString(numbers) String", shown],
  ["Arrays.deepToString(nested) String", shown],

  ["new StringBuilder() StringBuilder", (): Builder => ({ text: "" })],
  ["new StringBuilder(String) StringBuilder", (text: string | null, line: number): Builder => ({ text: notNull(text, line) })],
  [
    "StringBuilder.append(StringBuilder, shown) StringBuilder",
    (own: Builder | null, text: string | null, line: number) => Object.assign(notNull(own, line), { text: notNull(own, line).text + text }),
  ],
  ["StringBuilder.toString(StringBuilder) String", (own: Builder | null, line: number) => notNull(own, line).text],
  ["String.valueOf(shown) String", (text: string | null) => String(text)],
  ["String.format(format) String", formatted],
  ["Exception.printStackTrace(Exception) void", () => {}],

  ...["out", "err"].flatMap((stream): Row[] => {
    const write = stream === "out" ? print : () => {};
    return [
      [`System.${stream}.print(shown) void`, (text: string | null) => write(text)],
      [`System.${stream}.println(shown) void`, (text: string | null) => write(`${text}\n`)],
      [`System.${stream}.println() void`, () => write("\n")],
      [`System.${stream}.printf(format) void`, (format: string, values: string[]) => write(formatted(format, values))],
    ];
  }),
];

export const library: Entry[] = rows.map(([signature, run]) => {
  const [name, parameters, returns] = signature.split(/\(|\) /);
  return { name, parameters: parameters === "" ? [] : parameters.split(", "), returns, run };
});
