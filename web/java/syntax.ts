// Parses Java with Lezer, whose grammar is made for an editor: it rejects a little valid code, and accepts some that is not.

import type { TreeCursor } from "@lezer/common";
import { parser } from "@lezer/java";
import { CompileError, errors, refuse } from "./faults.ts";

export interface Node {
  kind: string;
  text: string;
  line: number;
  /** With punctuation. */
  tokens: Node[];
  /** Without punctuation. */
  children: Node[];
}

const punctuation = new Set("( ) [ ] { } . , ; :".split(" "));
const nameKinds = new Set(["Identifier", "Definition", "TypeName", "Label"]);
const namePattern = /^(?!(?:goto|const|_)$)[\p{L}\p{Nl}\p{Sc}_][\p{L}\p{Nd}\p{Nl}\p{M}\p{Sc}_]*$/u;
const commentOrQuoted = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

export function parse(source: string): Node {
  const lineAt = lineFinder(source);
  const code = source.replace(commentOrQuoted, (text) => text.replace(/./g, " "));
  // Java reads an escape anywhere, even as the end of a comment. An escape past ASCII can only be text or a name.
  const escape = /\\u(?!(?!00[0-7])[0-9a-fA-F]{4})/.exec(source) ?? /\\u/.exec(code);
  if (escape) refuse(lineAt(escape.index), "\\u");
  const oddSpace = /[^\S \t\r\n\f]/.exec(code);
  if (oddSpace) throw new CompileError(lineAt(oddSpace.index), errors.oddSpace());

  function nodeAt(cursor: TreeCursor): Node {
    const { name: kind, from, to } = cursor;
    if (cursor.type.isError) throw syntaxError(source, code, from, to, lineAt);
    const node: Node = { kind, text: source.slice(from, to), line: lineAt(from), tokens: [], children: [] };
    if (nameKinds.has(kind) && !namePattern.test(node.text)) malformed(node);
    if (!cursor.firstChild()) return node;
    do {
      if (!cursor.name.endsWith("Comment")) node.tokens.push(nodeAt(cursor));
    } while (cursor.nextSibling());
    cursor.parent();
    node.children = node.tokens.filter((token) => !punctuation.has(token.kind));
    return node;
  }
  return nodeAt(parser.parse(respelled(source)).cursor());
}

/** Changes what Lezer would misread, and keeps each offset. The nodes take their texts from the true source. */
function respelled(source: string): string {
  const keywordOfModules = /\b(?:to|with|uses|opens|exports|provides|requires|transitive)\b/g;
  const likeACast = /\(\s*[\w.$]+\s*\)(?=\s*[-+])/g; // as in (N) - 1
  return source
    .replace(keywordOfModules, (word) => word.slice(0, -1) + "_")
    .replace(likeACast, (text) => text.replace(/\b[A-Z]\w*/g, (name) => "x".repeat(name.length)));
}

function lineFinder(source: string): (offset: number) => number {
  const lines = new Uint32Array(source.length + 1);
  for (let offset = 0, line = 1; offset <= source.length; offset++) {
    lines[offset] = line;
    if (source[offset] === "\n") line++;
  }
  return (offset) => lines[offset];
}

function syntaxError(source: string, code: string, from: number, to: number, lineAt: (offset: number) => number): CompileError {
  if (from < to) return new CompileError(lineAt(from), errors.syntax(source.slice(from, to).split("\n")[0]));
  const end = code.slice(0, from).trimEnd().length;
  if (code.slice(from).trim() === "") return new CompileError(lineAt(end), errors.endsEarly());
  const lastWord = /\S*$/.exec(source.slice(0, end))?.[0] ?? "";
  return new CompileError(lineAt(end), errors.missingAfter(lastWord));
}

export function malformed(node: Node): never {
  throw new CompileError(node.line, errors.syntax(node.text.split("\n")[0].trim()));
}

export function child(node: Node, kind: string): Node | undefined {
  return node.children.find((each) => each.kind === kind);
}

export function childrenOf(node: Node, kind: string): Node[] {
  return node.children.filter((each) => each.kind === kind);
}

export function last(node: Node): Node {
  return node.children[node.children.length - 1];
}

/** Returns the name that a declaration declares. */
export function nameOf(declaration: Node): string {
  return child(declaration, "Definition")?.text ?? "";
}

/** Returns the type that follows a declaration's modifiers. */
export function typeNodeOf(declaration: Node): Node {
  return declaration.children[child(declaration, "Modifiers") ? 1 : 0];
}

/** Returns the modifiers of a declaration, of which only some are allowed. */
export function modifiersOf(declaration: Node, allowed: string): Set<string> {
  const found = new Set<string>();
  const isOfAccess = (name: string) => ["public", "protected", "private"].includes(name);
  for (const { kind, text, line } of child(declaration, "Modifiers")?.children ?? []) {
    if (kind.endsWith("Annotation") && !/^@(Override|SuppressWarnings)\b/.test(text)) refuse(line, text);
    if (kind.endsWith("Annotation")) continue;
    const isRepeated = found.has(kind) || (isOfAccess(kind) && [...found].some(isOfAccess));
    if (isRepeated || !allowed.split(" ").includes(kind)) throw new CompileError(line, errors.modifier(text));
    found.add(kind);
  }
  return found;
}
