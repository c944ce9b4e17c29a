// Lists the classes of a file with their members, and resolves the names of types.

import { CompileError, errors, Refusal, refuse, refuseConstruct } from "./faults.ts";
import type { Class, Routine, Variable } from "./program.ts";
import { child, childrenOf, last, malformed, modifiersOf, nameOf, type Node, typeNodeOf } from "./syntax.ts";
import { arrayOf, builtIn, type Type, voidType } from "./types.ts";

const typeDeclaration = /^(Class|Record|Enum|Interface|AnnotationType)Declaration$/;
const usualImport = new RegExp(
  "^java\\.(lang|io|math|text|awt|util|util\\.stream|util\\.function)\\.(\\*|Arrays|List|ArrayList|LinkedList|Map|HashMap|Set|HashSet|Queue|Deque|" +
    "ArrayDeque|PriorityQueue|Stack|Collections|Comparator|Scanner|StringTokenizer|Random|Objects|IntStream|Collectors|Point|" +
    "BufferedReader|BufferedWriter|InputStreamReader|OutputStreamWriter|IOException)$",
);

export class Declarations {
  readonly classes: Class[] = [];
  readonly imports: string[] = [];
  /** A name that nothing in the file declares may then be the library's. */
  hasStaticImports = false;
  readonly #topLevel = new Map<string, Class>();

  constructor(file: Node) {
    for (const [place, node] of file.children.entries()) {
      if (node.kind === "PackageDeclaration" && place === 0) continue;
      if (node.kind === "ImportDeclaration" && this.classes.length === 0) this.#addImport(node);
      else if (typeDeclaration.test(node.kind)) this.#addClass(node, undefined);
      else throw new CompileError(node.line, errors.outsideClass());
    }
    for (const each of this.classes) {
      if (!each.type.isUnknown) this.#addMembers(each);
    }
  }

  #addImport(node: Node): void {
    const name = node.text.replace(/^import\s+(static\s+)?|[\s;]/g, "");
    const isStatic = child(node, "static") !== undefined;
    const isKnown = isStatic ? /^java\.(lang\.(Math|System)|util\.Arrays)\./.test(name) : usualImport.test(name);
    if (!isKnown) refuse(node.line, `import ${name}`);
    this.hasStaticImports ||= isStatic;
    this.imports.push(name);
  }

  #addClass(node: Node, outer: Class | undefined): void {
    const name = nameOf(node);
    const modifiers = modifiersOf(node, `public final abstract strictfp sealed ${outer ? "private protected static" : ""}`);
    const inherits = ["Superclass", "SuperInterfaces", "TypeParameters"].some((kind) => child(node, kind));
    const isUnknown = node.kind !== "ClassDeclaration" || inherits || modifiers.has("abstract") || outer?.type.isUnknown;
    const isInner = outer !== undefined && !modifiers.has("static");
    const own = { name, node, outer, isInner, nested: new Map(), fields: new Map() } as Class;
    own.type = { name, own, isUnknown };
    own.methods = [];
    own.constructors = [];
    own.staticSetup = plainRoutine(own, true);
    own.objectSetup = plainRoutine(own, false);

    const siblings = outer?.nested ?? this.#topLevel;
    if (siblings.has(name) || enclosing(outer).some((each) => each.name === name)) throw new CompileError(node.line, errors.redeclared(name));
    siblings.set(name, own);
    this.classes.push(own);
    for (const member of last(node).children) {
      if (typeDeclaration.test(member.kind)) this.#addClass(member, own);
    }
  }

  #addMembers(owner: Class): void {
    for (const node of last(owner.node).children) {
      if (node.kind === "FieldDeclaration") this.#addFields(owner, node);
      if (node.kind === "MethodDeclaration") addOverload(owner.methods, this.#routineOf(owner, node));
      if (node.kind === "ConstructorDeclaration" && nameOf(node) !== owner.name) malformed(node);
      if (node.kind === "ConstructorDeclaration") addOverload(owner.constructors, this.#routineOf(owner, node));
    }
    if (owner.constructors.length === 0) owner.constructors.push(plainRoutine(owner, false));
  }

  #addFields(owner: Class, node: Node): void {
    const modifiers = modifiersOf(node, "public protected private static final transient volatile");
    for (const declarator of childrenOf(node, "VariableDeclarator")) {
      const variable = this.variableOf(node, declarator, modifiers, owner);
      if (owner.fields.has(variable.name)) throw new CompileError(declarator.line, errors.redeclared(variable.name));
      owner.fields.set(variable.name, { ...variable, owner, declarator, isStatic: modifiers.has("static"), isPrivate: modifiers.has("private") });
    }
  }

  #routineOf(owner: Class, node: Node): Routine {
    const isMethod = node.kind === "MethodDeclaration";
    const modifiers = modifiersOf(node, `public protected private ${isMethod ? "static final synchronized strictfp" : ""}`);
    if (isMethod && last(node).kind !== "Block") malformed(node);
    const routine = { ...plainRoutine(owner, modifiers.has("static")), name: nameOf(node), node, isPrivate: modifiers.has("private") };
    routine.throws = child(node, "Throws")?.children.slice(1).map(({ text }) => text) ?? [];
    if (child(node, "TypeParameters")) refuseConstruct(node);
    if (isMethod) routine.returns = arrayOf(this.typeOf(typeNodeOf(node), owner), childrenOf(node, "Dimension").length);
    for (const parameter of child(node, "FormalParameters")?.children ?? []) {
      if (parameter.kind === "FormalParameter") routine.parameters.push(this.variableOf(parameter, parameter, modifiersOf(parameter, "final"), owner));
      else routine.parameters.push({ name: nameOf(last(parameter)), type: { name: parameter.text, isUnknown: true }, isFinal: false });
    }
    return routine;
  }

  /** The declaration has the type. The declarator has the name, and may add dimensions, as in int d[][]. */
  variableOf(declaration: Node, declarator: Node, modifiers: Set<string>, within: Class): Variable {
    const written = this.typeOf(typeNodeOf(declaration), within);
    if (written === voidType) malformed(declaration);
    return { name: nameOf(declarator), type: arrayOf(written, childrenOf(declarator, "Dimension").length), isFinal: modifiers.has("final") };
  }

  /** A name that may be a class of the library gives an unknown type. */
  typeOf(node: Node, within: Class): Type {
    const [first, second] = node.children;
    if (node.kind === "ArrayType" && first.kind === "void") malformed(node);
    if (node.kind === "ArrayType") return arrayOf(this.typeOf(first, within), childrenOf(node, "Dimension").length);
    const own = node.kind === "ScopedTypeName" ? this.classNamed(first.text, within)?.nested.get(second.text) : this.classNamed(node.text, within);
    const known = own?.type ?? builtIn.get(node.text);
    if (!known && node.kind === "TypeName" && !mayBeOfLibrary(node.text)) throw new CompileError(node.line, errors.undeclared(node.text));
    return known ?? { name: node.text, isUnknown: true };
  }

  classNamed(name: string, within: Class): Class | undefined {
    return enclosing(within).find((each) => each.nested.has(name))?.nested.get(name) ?? this.#topLevel.get(name);
  }
}

/** Every class of the JDK has a capital letter first, and more letters after it. */
export function mayBeOfLibrary(name: string): boolean {
  return /^[A-Z]\w\w/.test(name);
}

/** Returns a class, and then each class around it. */
export function enclosing(innermost: Class | undefined): Class[] {
  return innermost ? [innermost, ...enclosing(innermost.outer)] : [];
}

export function known(type: Type, line: number): Type {
  if (!type.isUnknown) return type;
  const header = type.own?.node.text.split("{")[0].trim().replace(/\s+/g, " ");
  throw new Refusal(line, [`the type \`${header ?? type.name}\``, `\`${header ?? type.name}\` 타입`]);
}

function plainRoutine(owner: Class, isStatic: boolean): Routine {
  return { name: owner.name, owner, isStatic, isPrivate: false, parameters: [], returns: voidType, throws: [] };
}

function addOverload(routines: Routine[], added: Routine): void {
  const signatureOf = ({ name, parameters }: Routine) => `${name}(${parameters.map(({ type }) => type.name)})`;
  if (routines.some((each) => signatureOf(each) === signatureOf(added))) {
    throw new CompileError(added.node?.line ?? 0, errors.redeclared(signatureOf(added)));
  }
  routines.push(added);
}
