// What translated code calls as it runs. Each check that can fail takes the line of the solution.

export type Item = number | bigint | boolean | object | string | null;

/** An array of Java. It is a typed array if it holds numbers. */
export interface List {
  length: number;
  [index: number]: Item;
  slice(start?: number, end?: number): List;
  fill(value: never, start?: number, end?: number): unknown;
}

/** It is no Error, whose stack would be of no use and slow to make. */
export class Thrown {
  readonly name: string;
  readonly message: string | null;
  readonly line: number;

  constructor(name: string, message: string | null, line: number) {
    this.name = name;
    this.message = message;
    this.line = line;
  }

  toString(): string {
    return `java.lang.${this.name}${this.message === null ? "" : `: ${this.message}`}`;
  }
}

/** The exceptions that need not be caught, each with the class that it extends. */
export const parentOf = new Map([
  ["RuntimeException", "Exception"],
  ["ArithmeticException", "RuntimeException"],
  ["IllegalArgumentException", "RuntimeException"],
  ["IllegalStateException", "RuntimeException"],
  ["IndexOutOfBoundsException", "RuntimeException"],
  ["ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException"],
  ["NegativeArraySizeException", "RuntimeException"],
  ["NullPointerException", "RuntimeException"],
]);

export function raise(name: string, message: string | null, line: number): never {
  throw new Thrown(name, message, line);
}

function isCaught(thrown: unknown, names: string[]): boolean {
  let name = thrown instanceof Thrown ? thrown.name : undefined;
  while (name !== undefined && !names.includes(name)) name = parentOf.get(name);
  return name !== undefined;
}

export function notNull<T>(value: T | null, line: number): T {
  return value ?? raise("NullPointerException", null, line);
}

function badIndex(array: List | null, index: number, line: number): never {
  return raise("ArrayIndexOutOfBoundsException", `Index ${index} out of bounds for length ${notNull(array, line).length}`, line);
}

// These two are alike, and are kept apart so that each sees few kinds of array, which the engine then compiles well.

function numberAt(array: List | null, index: number, line: number): Item {
  return array !== null && index >= 0 && index < array.length ? array[index] : badIndex(array, index, line);
}

function objectAt(array: List | null, index: number, line: number): Item {
  return array !== null && index >= 0 && index < array.length ? array[index] : badIndex(array, index, line);
}

function store(array: List | null, index: number, value: Item, line: number): Item {
  if (array === null || index < 0 || index >= array.length) badIndex(array, index, line);
  array[index] = value;
  return value;
}

function divisor<T extends number | bigint>(value: T, line: number): T {
  return value === 0 || value === 0n ? raise("ArithmeticException", "/ by zero", line) : value;
}

export function toInt(value: number): number {
  return Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value)) | 0;
}

export function toLong(value: number): bigint {
  if (value >= 2 ** 63) return 2n ** 63n - 1n;
  return BigInt(Math.trunc(Math.max(-(2 ** 63), value)) || 0);
}

type TypedArrayClass = { new (length: number): List; BYTES_PER_ELEMENT: number };

const typedArrays: Record<string, TypedArrayClass | undefined> = {
  byte: Int8Array, short: Int16Array, char: Uint16Array, int: Int32Array, long: BigInt64Array, float: Float32Array, double: Float64Array,
};

/** Where the command stops a run. */
const mostBytes = 2 ** 31;

export function newArray(item: string, sizes: number[], line: number): List {
  const negative = sizes.find((size) => size < 0);
  if (negative !== undefined) raise("NegativeArraySizeException", String(negative), line);
  const typed = typedArrays[item];
  const itemBytes = typed?.BYTES_PER_ELEMENT ?? (item === "boolean" ? 1 : 4);
  if (sizes.reduce((bytes, size) => bytes * size, itemBytes) >= mostBytes) raise("OutOfMemoryError", "Java heap space", line);

  function level(depth: number): List {
    const length = sizes[depth];
    if (depth < sizes.length - 1) return Array.from({ length }, () => level(depth + 1));
    return typed ? new typed(length) : Array.from({ length }, () => (item === "boolean" ? false : null));
  }
  return level(0);
}

/** Returns a new array for the same items as another array has. */
export function newArrayLike(model: List, length: number, line: number): List {
  const typedName = Object.keys(typedArrays).find((name) => model.constructor === (typedArrays[name] as unknown));
  return newArray(typedName ?? "object", [length], line);
}

export function arrayWith(item: string, items: Item[]): List {
  const array = newArray(item, [items.length], 0);
  for (const [index, value] of items.entries()) array[index] = value;
  return array;
}

export const helpers = { raise, isCaught, notNull, numberAt, objectAt, store, divisor, toInt, toLong, newArray, arrayWith };
