// Java's types, and the conversions between them. There is one object for each type, so === compares types.

import type { Class } from "./program.ts";

export interface Type {
  name: string;
  /** Of an array. */
  element?: Type;
  /** Of a class that the solution declares. */
  own?: Class;
  /** The type lies outside the subset, so any use of it is refused. */
  isUnknown?: boolean;
  array?: Type;
}

export const byte: Type = { name: "byte" };
export const short: Type = { name: "short" };
export const char: Type = { name: "char" };
export const int: Type = { name: "int" };
export const long: Type = { name: "long" };
export const float: Type = { name: "float" };
export const double: Type = { name: "double" };
export const boolean: Type = { name: "boolean" };
export const string: Type = { name: "String" };
export const builder: Type = { name: "StringBuilder" };
export const exception: Type = { name: "Exception" };
export const nullType: Type = { name: "null" };
export const voidType: Type = { name: "void" };

const narrowToWide = [byte, short, char, int, long, float, double];

export const builtIn = new Map([...narrowToWide, boolean, string, builder, voidType].map((type) => [type.name, type]));

export function arrayOf(element: Type, dimensions = 1): Type {
  if (dimensions === 0) return element;
  element.array ??= { name: `${element.name}[]`, element, isUnknown: element.isUnknown };
  return arrayOf(element.array, dimensions - 1);
}

export const isNumeric = (type: Type): boolean => narrowToWide.includes(type);
export const isFloating = (type: Type): boolean => type === float || type === double;
export const isIntegral = (type: Type): boolean => isNumeric(type) && !isFloating(type);
export const isPrimitive = (type: Type): boolean => isNumeric(type) || type === boolean;
export const isReference = (type: Type): boolean => !isPrimitive(type) && type !== voidType;

/** Reports whether a value converts with no cast, whatever the value. */
export function widens(from: Type, to: Type): boolean {
  if (from === to) return true;
  if (from === nullType) return isReference(to);
  return isNumeric(from) && to !== char && narrowToWide.indexOf(from) < narrowToWide.indexOf(to);
}

/** Returns the type in which arithmetic on some numbers is done. */
export function promoted(...types: Type[]): Type {
  return narrowToWide[Math.max(...[int, ...types].map((type) => narrowToWide.indexOf(type)))];
}

const ranges = new Map([[byte, [-128, 127]], [short, [-32768, 32767]], [char, [0, 65535]]]);

/** Reports whether a constant of int, or of a narrower type, may be assigned to a narrow type. */
export function holds(narrow: Type, from: Type, constant: unknown): boolean {
  const range = ranges.get(narrow);
  return range !== undefined && widens(from, int) && typeof constant === "number" && range[0] <= constant && constant <= range[1];
}
