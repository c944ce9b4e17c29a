// The JDK is the oracle of the translator, on our own solutions and on seeded edits of one token each. EDITS says how many.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const scratch = mkdtempSync(join(tmpdir(), "rectsum-java-"));
after(() => rmSync(scratch, { recursive: true }));
const own = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

const bundled = join(scratch, "java.mjs");
const contents = ["translate", "faults", "runtime"].map((name) => `export * from "./${name}.ts";`).join("");
buildSync({ stdin: { contents, resolveDir: own("../java") }, bundle: true, format: "esm", outfile: bundled });
/** @type {typeof import("../java/translate.ts") & typeof import("../java/faults.ts") & typeof import("../java/runtime.ts")} */
const { translate, CompileError, Refusal, Thrown } = await import(pathToFileURL(bundled).href);

const problems = [
  [[[3]], [[1, 0, 0, 0, 0, 3]]],
  [[[1, 2, 3], [4, 5, 6]], [[1, 0, 1, 1, 2, 4], [2, 1, 0, 1, 1, 7], [1, 0, 0, 1, 0, 1]]],
  [[[9, 2], [1, 1], [7, 500], [2, 2]], [[2, 2, 1, 3, 1, 499], [1, 0, 0, 3, 1, 2]]],
];

/**
 * Returns how each run ends, up to the first that takes too many steps or too deep a stack.
 * @param {string} source
 * @returns {{ endings: string[], fault?: string }}
 */
function translated(source) {
  let translation;
  try {
    translation = translate(source, true);
  } catch (error) {
    if (error instanceof CompileError) return { endings: [], fault: "error" };
    if (error instanceof Refusal) return { endings: [], fault: "refused" };
    throw new Error(source, { cause: error });
  }
  const endings = [];
  for (const problem of typeof translation === "string" ? [] : problems) {
    const [board, skill] = problem.map((matrix) => matrix.map((row) => Int32Array.from(row)));
    let steps = 0;
    try {
      const { prepare, solve } = /** @type {Exclude<typeof translation, string>} */ (translation)(() => assert.ok(++steps < 2000));
      prepare();
      endings.push(String(solve(board, skill)));
    } catch (error) {
      if (error instanceof assert.AssertionError || (error instanceof Thrown && error.name === "OutOfMemoryError")) break;
      if (!(error instanceof Thrown)) throw new Error(source, { cause: error });
      endings.push(`${error.name} at ${error.line}`);
    }
  }
  return { endings };
}

/** @param {string[]} sources */
function compared(sources) {
  const ours = sources.map(translated);
  const round = mkdtempSync(join(scratch, "round-"));
  const numbers = problems.flatMap(([board, skill]) => [board.length, board[0].length, skill.length, ...board.flat(), ...skill.flat()]);
  writeFileSync(join(round, "problems"), numbers.join(" "));
  for (const [i, source] of sources.entries()) {
    mkdirSync(join(round, String(i)));
    writeFileSync(join(round, String(i), "Solution.java"), source);
    writeFileSync(join(round, String(i), "runs"), String(ours[i].endings.length));
  }
  const args = ["-XX:-OmitStackTraceInFastThrow", own("java/Oracle.java"), "problems", ...sources.map((_, i) => String(i))];
  const lines = execFileSync("java", args, { cwd: round, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).split(/\r?\n/);
  return ours.map(({ endings, fault }, i) => ({ page: fault ?? endings.join(" | "), jdk: lines[i] }));
}

const solutions = ["Plain", "Objects", "Numbers"].map((name) => readFileSync(own(`java/${name}.java`), "utf8"));

test("our own solutions run as the JDK runs them", () => {
  for (const { page, jdk } of compared(solutions)) {
    assert.match(jdk, /^-?\d+ \| -?\d+ \| -?\d+$/);
    assert.equal(page, jdk);
  }
});

test("each rule of the language gives what the JDK gives, or a refusal", () => {
  const cases = readFileSync(own("java/rules.txt"), "utf8").split(/\r?\n/).filter((line) => /^\w+: /.test(line));
  const sourceOf = (/** @type {string} */ line) => {
    const [body, members = ""] = line.replace(/^\w+: /, "").split(" ### ");
    return `import java.util.*; class Solution { long solution(int[][] b, int[][] s) { int N = b.length; ${body} } ${members} }`;
  };
  for (const [i, { page, jdk }] of compared(cases.map(sourceOf)).entries()) {
    const [wanted] = cases[i].split(":");
    assert.equal(jdk === "error", wanted === "error", `the JDK says ${jdk} of ${cases[i]}`);
    assert.equal(page, wanted === "runs" ? jdk : wanted, cases[i]);
  }
});

const families = [
  "+ - * / % << >> >>> & | ^", "< <= > >= == != && ||", "= += -= *= /= %= >>= &= ^=", "++ -- ! ~ -", "0 1 2 3 -1 31 64 128 1L 0.5 2f 'x' true null 2147483647",
  "int long short byte char double float boolean var void", "if while for do else return break continue static final private new this", "( ) [ ] { } , ; . : ?",
].map((family) => family.split(" "));

/**
 * @param {string} source
 * @param {(count: number) => number} roll
 */
function edited(source, roll) {
  const code = source.replace(/\/\/.*/g, (comment) => " ".repeat(comment.length));
  const tokens = [...code.matchAll(/"[^"]*"|'[^']*'|[\p{L}\d_]+(\.\d+)?|[-+*/%<>=!&|^]+|\S/gu)];
  const pick = (/** @type {string[]} */ among) => among[roll(among.length)];
  const { 0: token, index } = tokens[roll(tokens.length)];
  const family = families.find((each) => each.includes(token));
  // Most edits of punctuation are only errors of syntax, so few are made.
  if (family === families.at(-1) && roll(8) > 0) return edited(source, roll);
  const names = tokens.filter((near) => /^\p{L}/u.test(near[0]) && Math.abs(near.index - index) < 200).map(([name]) => name);
  const alike = family ?? (/^\p{L}/u.test(token) ? names.filter((name) => !families.flat().includes(name)) : families[4]);
  const replacement = roll(10) < 8 ? pick(alike) : pick(["", `${token} ${token}`, pick(families.flat()), pick(names)]);
  return `${source.slice(0, index)} ${replacement} ${source.slice(index + token.length)}`;
}

test("seeded edits run as the JDK runs them", (t) => {
  let state = Number(process.env.SEED ?? 1);
  const roll = (/** @type {number} */ count) => Math.floor(((state = (state * 48271) % 0x7fffffff) / 0x7fffffff) * count);
  const sources = Array.from({ length: Number(process.env.EDITS ?? 300) }, (_, i) => edited(solutions[i % solutions.length], roll));
  const tally = { alike: 0, errors: 0, missed: 0, refusedErrors: 0, refusedValid: 0 };
  const differences = [];
  for (const [i, { page, jdk }] of compared(sources).entries()) {
    const lines = solutions[i % solutions.length].split("\n");
    const difference = `${page}, where the JDK has ${jdk}: ${sources[i].split("\n").find((line, n) => line !== lines[n])}`;
    if (page === "refused") tally[jdk === "error" ? "refusedErrors" : "refusedValid"]++;
    else if (page === jdk) tally[jdk === "error" ? "errors" : "alike"]++;
    else if (jdk === "error") t.diagnostic(`missed ${++tally.missed}: ${difference}`);
    else differences.push(difference);
  }
  t.diagnostic(JSON.stringify(tally));
  assert.deepEqual(differences, []);
  assert.ok(tally.missed < tally.errors / 100);
  assert.ok(tally.refusedValid < tally.alike / 10);
});
