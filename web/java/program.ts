// A program whose names are resolved and whose types are checked. Every conversion in it is explicit.

import type { Refusal } from "./faults.ts";
import type { Node } from "./syntax.ts";
import type { Type } from "./types.ts";

export interface Class {
  name: string;
  node: Node;
  type: Type;
  outer?: Class;
  /** Each object belongs to an object of the outer class. */
  isInner: boolean;
  nested: Map<string, Class>;
  fields: Map<string, Field>;
  methods: Routine[];
  constructors: Routine[];
  staticSetup: Routine;
  objectSetup: Routine;
}

export interface Variable {
  name: string;
  type: Type;
  isFinal: boolean;
  constant?: Constant;
}

export interface Field extends Variable {
  owner: Class;
  isStatic: boolean;
  isPrivate: boolean;
  declarator: Node;
  /** Its initializer has been looked at for a constant. */
  isFolded?: boolean;
}

/** A method, a constructor, or the initializers of a class together. */
export interface Routine {
  name: string;
  owner: Class;
  node?: Node;
  isStatic: boolean;
  isPrivate: boolean;
  parameters: Variable[];
  returns: Type;
  throws: string[];
  /** Once it is checked, it has a body or a refusal. The refusal counts only if the solution reaches the routine. */
  body?: Statement;
  refusal?: Refusal;
}

/** A long is a bigint, and a char is its number. */
export type Constant = number | bigint | boolean | string;

export type Expression = { type: Type; line: number; constant?: Constant } & Operation;

export type Operation =
  | { kind: "constant" | "null" }
  | { kind: "self"; outward: number }
  | { kind: "local"; variable: Variable }
  | { kind: "field"; field: Field; object?: Expression }
  | { kind: "element"; array: Expression; index: Expression }
  | { kind: "length"; array: Expression }
  | { kind: "convert"; operand: Expression }
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "choice"; condition: Expression; yes: Expression; no: Expression }
  | { kind: "assign"; target: Expression; value: Expression }
  // In an update, as by += or ++, the value is made from "old", which stands for what the target holds.
  | { kind: "update"; target: Expression; value: Expression; givesOld: boolean }
  | { kind: "old" }
  | { kind: "call"; routine: Routine; object?: Expression; args: Expression[] }
  | { kind: "construct"; routine: Routine; object?: Expression; args: Expression[] }
  | { kind: "library"; index: number; args: Expression[] }
  | { kind: "new array"; sizes: Expression[] }
  | { kind: "array of"; items: Expression[] };

/** What a break or a continue leaves: a loop, a switch, or a statement with a label. */
export interface Target {
  label?: string;
  isLoop: boolean;
}

export type Statement = { line: number } & Action;

export type Action =
  | { kind: "block"; statements: Statement[] }
  | { kind: "declare"; variable: Variable }
  | { kind: "evaluate"; expression: Expression }
  | { kind: "if"; condition: Expression; yes: Statement; no?: Statement }
  | { kind: "loop"; target: Target; condition: Expression; body: Statement; steps: Expression[]; testsLast: boolean }
  | { kind: "for each"; target: Target; variable: Variable; array: Expression; item: Expression; body: Statement }
  | { kind: "labelled"; target: Target; body: Statement }
  | { kind: "switch"; target: Target; value: Expression; cases: Case[] }
  | { kind: "break" | "continue"; target: Target }
  | { kind: "return"; value?: Expression }
  | { kind: "throw"; name: string; message?: Expression }
  | { kind: "try"; body: Statement; handlers: Handler[]; atLast?: Statement };

export interface Case {
  /** undefined stands for default. */
  labels: (Constant | undefined)[];
  statements: Statement[];
  /** It is written with ->, so it does not fall into the next case. */
  isRule: boolean;
}

export interface Handler {
  names: string[];
  variable: Variable;
  body: Statement;
}
