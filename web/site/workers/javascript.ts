// Runs a JavaScript solution in the command's own harness, with stand-ins for the little that it may take from Node.
// The solution is the body of a function that is called for each problem, so its globals are fresh.

import { parse } from "acorn";
import { call, problemIn, scriptOf } from "../../../internal/teach/harness/files/rectsum_call.cjs";
import { candidateOf } from "../../../internal/teach/harness/files/rectsum_copy.cjs";
import { describe } from "../../../internal/teach/harness/files/rectsum_errors.cjs";
import { doJob } from "../../../internal/teach/harness/files/rectsum_job.cjs";
import { sayLine, serve } from "./serve.ts";

const copyName = "rectsum_solution.js";
const ownGlobals = new Set(Object.keys(globalThis));
let printed = "";
let finishRun: (result: string) => void = () => {};

function print(text: unknown): boolean {
  const mostKept = 1000;
  printed = (printed + String(text)).slice(-mostKept);
  return true;
}

for (const name of Object.keys(console)) {
  Reflect.set(console, name, (...values: unknown[]) => void print(`${values.filter((value) => typeof value !== "object").map(String).join(" ")}\n`));
}

/** Package tutor knows these words, and gives no verdict after them. */
function lack(name: string): never {
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
}

const partOfProcess = {
  stdout: { write: print },
  stderr: { write: () => true },
  argv: [],
  env: {},
  platform: "linux",
  exit() {
    throw new Error("process.exit was called");
  },
};

const scope = {
  require: lack,
  process: new Proxy(partOfProcess, { get: (part, name) => Reflect.get(part, name) ?? lack(`process.${String(name)}`) }),
  global: globalThis,
};

interface Loaded {
  source: string;
  /** By which traces know the source. */
  url: string;
  script(...names: unknown[]): void;
}

let loaded: Loaded | undefined;

/** Only a script that has an address gets lines in the traces of every engine. The harness's own first line takes no number. */
function load(source: string): Loaded {
  const body = scriptOf(source).replace("\n", " ");
  void new Function(body); // which throws at a stray }, where the function below would end
  const text = `self.rectsumScript = (rectsumJudge, module, exports, ${Object.keys(scope)}) => (function rectsumTop() { ${body}\n})();`;
  const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  importScripts(url);
  URL.revokeObjectURL(url);
  return { source, url, script: Reflect.get(globalThis, "rectsumScript") };
}

/** An engine does not tell the line of a syntax error, so a parser is asked. */
function syntaxErrorIn(source: string, engines: unknown): string {
  const lines = source.trimEnd().split("\n");
  try {
    parse(source, { ecmaVersion: "latest", allowImportExportEverywhere: true, allowReturnOutsideFunction: true });
    return String(engines);
  } catch (error) {
    const { message, pos, loc } = error as SyntaxError & { pos: number; loc: { line: number } };
    const isAtEnd = pos >= source.trimEnd().length;
    const line = Math.min(loc.line, lines.length);
    const words = isAtEnd ? "Unexpected end of input; is a } missing?" : message.replace(/ \(\d+:\d+\)$/, "");
    return `${copyName}:${line}: SyntaxError: ${words}\n${lines[line - 1]}`;
  }
}

/** Writes the calls of a trace alike in every engine, and leaves out the function that we put around the solution. */
function described(error: unknown, { source, url }: Loaded): string {
  const lines = describe(error, source, url).split("\n");
  return lines.flatMap((line) => {
    const [before, place] = line.split(url);
    if (place === undefined) return line;
    const name = before.replace(/^\s*at |[ (@<]+$/g, "").replace(/.*[./]/, "");
    const at = `${copyName}:${Number.parseInt(place.slice(1))}`;
    if (name.includes("rectsumScript") || (name === "" && place.startsWith(":1:"))) return [];
    return name === "" || name === "rectsumTop" ? `    at ${at}` : `    at ${name} (${at})`;
  }).join("\n");
}

function shown(value: unknown): string {
  return typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
}

function run({ source, problem }: RunRequest): Reply | Promise<Reply> {
  try {
    if (loaded?.source !== source) loaded = load(source);
  } catch (error) {
    return { result: `unloadable\n${syntaxErrorIn(source, error)}` };
  }
  const own = loaded;
  for (const name of Object.keys(globalThis)) {
    if (!ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  printed = "";
  return new Promise((resolve) => {
    const finishOwn = (finishRun = (result) => resolve({ result, printed }));
    function finish(word: string, value?: unknown): never {
      finishOwn(`${word}\n${word === "returned" ? shown(value) : described(value, own)}`);
      throw new Error("the run is over");
    }
    try {
      call(source, problemIn(new TextDecoder().decode(problem)), (judge, module) => own.script(judge, module, module.exports, ...Object.values(scope)), finish);
    } catch (error) {
      finishOwn(`raised\n${error}`);
    }
  });
}

addEventListener("unhandledrejection", (event) => event.preventDefault()); // the end of a solution that is async
addEventListener("error", (event) => finishRun(`raised\n${event.message}`));
serve({ run, try: ({ job, copies }) => doJob(job, (copy) => candidateOf(copies[copy], scope), sayLine) });
