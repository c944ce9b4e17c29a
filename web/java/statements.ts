// Checks the statements of a routine.

import { delegation } from "./calls.ts";
import { type Declarations, known } from "./declarations.ts";
import { condition, expression, initializer, initializerOf } from "./expressions.ts";
import { CompileError, errors, refuse, refuseConstruct } from "./faults.ts";
import { constant } from "./literals.ts";
import { assigned } from "./operators.ts";
import type { Case, Expression, Field, Handler, Routine, Statement, Target, Variable } from "./program.ts";
import { parentOf } from "./runtime.ts";
import { Scope } from "./scope.ts";
import { child, childrenOf, last, malformed, modifiersOf, nameOf, type Node, typeNodeOf } from "./syntax.ts";
import { boolean, exception, int, isReference, nullType, string, type Type, voidType, widens } from "./types.ts";

const block = (statements: Statement[], line: number): Statement => ({ kind: "block", statements, line });
const evaluate = (value: Expression): Statement => ({ kind: "evaluate", expression: value, line: value.line });

export function bodyOf(declarations: Declarations, routine: Routine): Statement {
  const scope = new Scope(declarations, routine);
  const { owner, node } = routine;
  if (routine === owner.staticSetup || routine === owner.objectSetup) return setup(scope);
  const line = node?.line ?? owner.node.line;
  for (const parameter of routine.parameters) scope.declare(parameter, line);
  known(routine.returns, line);
  const written = node ? withEmpty(last(node)) : [];
  return block(owner.constructors.includes(routine) ? construction(scope, written, line) : written.map((each) => statement(scope, each)), line);
}

/** A constructor starts with another constructor, or else with the initializers of its class. */
function construction(scope: Scope, written: Node[], line: number): Statement[] {
  const { owner } = scope;
  const [first] = written;
  const delegates = first?.kind === "ExplicitConstructorInvocation" && child(first, "this") !== undefined;
  const setUp: Expression = { kind: "call", routine: owner.objectSetup, object: scope.selfOf(owner, owner.node), args: [], type: voidType, line };
  const opening = evaluate(delegates ? delegation(scope, owner, first) : setUp);
  const skipsFirst = delegates || /^super\s*\(\s*\)\s*;$/.test(first?.text);
  const isAssignedByBlock = childrenOf(last(owner.node), "Block").length > 0; // or may be, which is then refused
  for (const field of delegates || isAssignedByBlock ? [] : blankFinalsOf(scope)) scope.blankFinals.add(field);
  const statements = written.slice(skipsFirst ? 1 : 0).map((each) => statement(scope, each));
  checkBlankFinals(scope, statements, delegates ? 0 : 1);
  return [opening, ...statements];
}

/** A final field with no initializer must be assigned once. Only the plain way is accepted: by a statement in no branch or loop. */
function checkBlankFinals(scope: Scope, statements: Statement[], times: number): void {
  function assignments(each: Statement, field: Field): number {
    if (each.kind === "block") return each.statements.reduce((sum, inner) => sum + assignments(inner, field), 0);
    const target = each.kind === "evaluate" && each.expression.kind === "assign" ? each.expression.target : undefined;
    return Number(target?.kind === "field" && target.field === field);
  }
  const odd = blankFinalsOf(scope).find((field) => assignments(block(statements, 0), field) !== times);
  if (odd) refuse(odd.declarator.line, `final ${odd.name};`);
}

function blankFinalsOf({ owner, routine }: Scope): Field[] {
  return [...owner.fields.values()].filter((field) => field.isFinal && field.isStatic === routine.isStatic && !initializerOf(field.declarator));
}

/** Returns the initializers of a class's static fields, or of its other fields, with its blocks among them. */
function setup(scope: Scope): Statement {
  const { owner, routine } = scope;
  const statements = [];
  scope.laterFields = [...owner.fields.values()].filter(({ isStatic }) => isStatic === routine.isStatic);
  for (const node of last(owner.node).children) {
    while (node.children.includes(scope.laterFields[0]?.declarator)) {
      statements.push(...fieldSetup(scope, scope.laterFields[0]));
      scope.laterFields.shift();
    }
    if (node.kind === "StaticInitializer" && routine.isStatic) statements.push(statement(scope, last(node)));
    if (node.kind === "Block" && !routine.isStatic) statements.push(statement(scope, node));
  }
  if (routine.isStatic) checkBlankFinals(scope, statements, 1);
  return block(statements, owner.node.line);
}

/** Such as a reader of standard input, which only the solution's own main uses. Making one changes nothing else. */
const idleObject = /^(new [\w.]+(<[\w\s,<>[\]]*>)?\(\s*)+(System\.(in|out))?[\s)]*$/;

function fieldSetup(scope: Scope, field: Field): Statement[] {
  const node = initializerOf(field.declarator);
  const isIdle = field.type.isUnknown && !field.type.own && idleObject.test(node?.text ?? "");
  if (!node || isIdle) return [];
  const { line } = node;
  const type = known(field.type, line);
  const target: Expression = { kind: "field", field, object: field.isStatic ? undefined : scope.selfOf(field.owner, node), type, line };
  return [evaluate({ kind: "assign", target, value: initializer(scope, node, type), type, line })];
}

function statement(scope: Scope, node: Node, label?: string): Statement {
  const { line } = node;
  const [first, second] = node.children;
  switch (node.kind) {
    case ";":
      return block([], line);
    case "Block":
      return scope.inBlock(() => block(withEmpty(node).map((each) => statement(scope, each)), line));
    case "LocalVariableDeclaration":
      return block(childrenOf(node, "VariableDeclarator").flatMap((declarator) => declaration(scope, node, declarator)), line);
    case "ExpressionStatement":
      return evaluate(effect(scope, first));
    case "IfStatement":
      return branch(scope, node);
    case "WhileStatement":
    case "DoStatement":
    case "ForStatement":
    case "EnhancedForStatement":
      return loop(scope, node, { label, isLoop: true });
    case "LabeledStatement":
      return labelled(scope, first, node.tokens[2]);
    case "SwitchStatement":
      return selection(scope, node);
    case "BreakStatement":
      return { kind: "break", target: targetOf(scope, node, (each) => each.isLoop || each.label === undefined), line };
    case "ContinueStatement":
      return { kind: "continue", target: targetOf(scope, node, (each) => each.isLoop), line };
    case "ReturnStatement":
      return returning(scope, node, second);
    case "ThrowStatement":
      return throwing(scope, second);
    case "TryStatement":
      return attempt(scope, node);
    case "AssertStatement": // which a judge does not run
      condition(scope, second);
      return block([], line);
    default:
      return refuseConstruct(node);
  }
}

/** Returns the statements of a block, of which an empty statement may be unreachable too. */
function withEmpty(node: Node): Node[] {
  return node.tokens.slice(1, -1);
}

/** Checks the body of a branch or a loop, which cannot be a declaration. */
function substatement(scope: Scope, node: Node): Statement {
  if (node.kind.endsWith("Declaration")) malformed(node);
  return statement(scope, node);
}

function effect(scope: Scope, node: Node): Expression {
  const hasEffect = /^(AssignmentExpression|UpdateExpression|MethodInvocation|ObjectCreationExpression)$/.test(node.kind);
  if (!hasEffect) throw new CompileError(node.line, errors.notStatement());
  return expression(scope, node);
}

function declaration(scope: Scope, node: Node, declarator: Node): Statement[] {
  const { line } = declarator;
  const written = initializerOf(declarator);
  let value: Expression | undefined;
  if (typeNodeOf(node).text === "var") {
    const isPlain = childrenOf(node, "VariableDeclarator").length === 1 && !child(declarator, "Dimension");
    value = written && isPlain && written.kind !== "ArrayInitializer" ? expression(scope, written) : malformed(node);
    if (value.type === nullType || value.type === voidType) malformed(node);
  }
  const variable = local(scope, node, declarator, value?.type);
  if (!written && variable.isFinal) refuse(line, `final ${variable.name};`);
  if (!written) return [{ kind: "declare", variable, line }];
  value ??= initializer(scope, written, variable.type);
  if (variable.isFinal) variable.constant = value.constant;
  const { type } = variable;
  return [{ kind: "declare", variable, line }, evaluate({ kind: "assign", target: { kind: "local", variable, type, line }, value, type, line })];
}

function local(scope: Scope, node: Node, declarator: Node, inferred: Type | undefined): Variable {
  const modifiers = modifiersOf(node, "final");
  const variable = inferred
    ? { name: nameOf(declarator), type: inferred, isFinal: modifiers.has("final") }
    : scope.declarations.variableOf(node, declarator, modifiers, scope.owner);
  known(variable.type, node.line);
  scope.declare(variable, declarator.line);
  return variable;
}

function branch(scope: Scope, { tokens: [, test, yes, , no], line }: Node): Statement {
  return { kind: "if", condition: condition(scope, test), yes: substatement(scope, yes), no: no && substatement(scope, no), line };
}

function loop(scope: Scope, node: Node, target: Target): Statement {
  const { tokens, line } = node;
  return scope.inTarget(target, () => {
    if (node.kind === "ForStatement") return counting(scope, node, target);
    if (node.kind === "EnhancedForStatement") return forEach(scope, node, target);
    const testsLast = node.kind === "DoStatement";
    const [test, body] = testsLast ? [tokens[3], tokens[1]] : [tokens[1], tokens[2]];
    return { kind: "loop", target, condition: condition(scope, test), body: substatement(scope, body), steps: [], testsLast, line };
  });
}

function counting(scope: Scope, { tokens: [, header, body], line }: Node, target: Target): Statement {
  const parts: Node[][] = [[]];
  for (const token of withEmpty(header)) {
    if (token.kind !== ";" && token.kind !== ",") parts[parts.length - 1].push(token);
    if (token.kind === ";" || token.kind === "LocalVariableDeclaration") parts.push([]);
  }
  const [starts, [test], steps] = parts;
  const opening = starts.map((start) => (start.kind === "LocalVariableDeclaration" ? statement(scope, start) : evaluate(effect(scope, start))));
  const checked = { condition: test ? condition(scope, test) : constant(true, boolean, line), steps: steps.map((step) => effect(scope, step)) };
  return block([...opening, { kind: "loop", target, ...checked, body: substatement(scope, body), testsLast: false, line }], line);
}

function forEach(scope: Scope, { tokens: [, header, body], line }: Node, target: Target): Statement {
  const array = expression(scope, last(header));
  const type = array.type.element;
  if (!type) throw new CompileError(line, errors.notArray(array.type.name));
  const variable = local(scope, header, header, typeNodeOf(header).text === "var" ? type : undefined);
  const item = assigned({ kind: "old", type, line }, variable.type);
  return { kind: "for each", target, variable, array, item, body: substatement(scope, body), line };
}

function labelled(scope: Scope, { text: label, line }: Node, body: Node): Statement {
  if (scope.targets.some((each) => each.label === label)) throw new CompileError(line, errors.redeclared(label));
  if (/^(While|Do|For|EnhancedFor)Statement$/.test(body.kind)) return statement(scope, body, label);
  const target = { label, isLoop: false };
  return { kind: "labelled", target, body: scope.inTarget(target, () => substatement(scope, body)), line };
}

function targetOf(scope: Scope, node: Node, isImplied: (target: Target) => boolean): Target {
  const label = child(node, "Label")?.text;
  const target = scope.targets.findLast((each) => (label ? each.label === label : isImplied(each)));
  if (!target || (node.kind === "ContinueStatement" && !target.isLoop)) throw new CompileError(node.line, errors.noTarget(node.text));
  return target;
}

function selection(scope: Scope, { children: [, test, list], line }: Node): Statement {
  const value = expression(scope, test);
  if (isReference(value.type)) refuse(line, `switch (${value.type.name})`);
  if (!widens(value.type, int)) throw new CompileError(line, errors.mismatch(value.type.name, int.name));
  const target = { isLoop: false };
  const cases: Case[] = [];
  function addCase(label: Node, isRule: boolean): void {
    const labels = label.children[0].kind === "default" ? [undefined] : label.children.slice(1).map((node) => caseValue(scope, node, value.type));
    const all = [...cases.flatMap((each) => each.labels), ...labels];
    if (new Set(all).size < all.length) throw new CompileError(label.line, errors.redeclared(label.text));
    if (cases.length > 0 && cases[0].isRule !== isRule) malformed(label);
    cases.push({ labels, statements: [], isRule });
  }
  scope.inTarget(target, () => {
    for (const node of withEmpty(list).filter(({ kind }) => kind !== ":")) {
      const isRule = node.kind === "SwitchRule";
      if (isRule || node.kind === "SwitchLabel") addCase(isRule ? node.children[0] : node, isRule);
      const current = cases.at(-1) ?? malformed(node);
      if (current.isRule !== isRule) malformed(node);
      if (node.kind !== "SwitchLabel") current.statements.push(statement(scope, isRule ? last(node) : node));
    }
  });
  return { kind: "switch", target, value, cases, line };
}

function caseValue(scope: Scope, node: Node, type: Type): Expression["constant"] {
  const value = assigned(expression(scope, node), type);
  if (value.constant === undefined) throw new CompileError(node.line, errors.notConstant());
  return value.constant;
}

function returning(scope: Scope, node: Node, written: Node | undefined): Statement {
  const { line } = node;
  const { returns } = scope.routine;
  const value = written && expression(scope, written);
  if (!scope.routine.node) malformed(node);
  if ((returns === voidType) !== (value === undefined)) throw new CompileError(line, errors.mismatch(value?.type.name ?? "void", returns.name));
  return { kind: "return", value: value && assigned(value, returns), line };
}

/** Only a new exception that need not be caught can be thrown. */
function throwing(scope: Scope, node: Node): Statement {
  const name = node.children[1]?.text;
  const args = child(node, "ArgumentList")?.children ?? [];
  if (node.kind !== "ObjectCreationExpression" || !parentOf.has(name) || args.length > 1) refuse(node.line, `throw ${node.text}`);
  const message = args[0] && expression(scope, args[0]);
  if (message && message.type !== string) refuse(node.line, `throw ${node.text}`);
  return { kind: "throw", name, message, line: node.line };
}

function attempt(scope: Scope, node: Node): Statement {
  const cleanup = child(node, "FinallyClause");
  const clauses = childrenOf(node, "CatchClause");
  if (!cleanup && clauses.length === 0) malformed(node);
  const body = statement(scope, node.children[1]);
  const handlers = clauses.map((clause) => scope.inBlock(() => handler(scope, clause)));
  return { kind: "try", body, handlers, atLast: cleanup && statement(scope, last(cleanup)), line: node.line };
}

function handler(scope: Scope, { children: [, parameter, body], line }: Node): Handler {
  const names = child(parameter, "CatchType")?.children.map(({ text }) => text) ?? [];
  if (!names.every((name) => parentOf.has(name) || name === "Exception")) refuse(line, `catch ${parameter.text}`);
  const variable = { name: nameOf(parameter), type: exception, isFinal: false };
  scope.declare(variable, line);
  return { names, variable, body: statement(scope, body) };
}
