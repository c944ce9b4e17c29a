// Builds C++ with Clang, and finds the lines of a crash.

import "./unpack.ts";
import { commands, Exit, type Tree } from "@yowasp/clang";
import { say, serve } from "./serve.ts";

/** The latest program that has a table of lines. */
let traced: Uint8Array | undefined;
let programs = 0;

async function runTool(name: string, args: string[], files: Tree): Promise<{ made?: Tree; printed: string }> {
  const decoder = new TextDecoder();
  let printed = "";
  const print = (bytes: Uint8Array | null) => bytes && (printed += decoder.decode(bytes, { stream: true }));
  try {
    const made = await commands[name as keyof typeof commands](args, files, { stdout: print, stderr: print, decodeASCII: false });
    return { made, printed };
  } catch (error) {
    if (error instanceof Exit) return { printed };
    throw error;
  }
}

function treeOf(files: Record<string, string>): Tree {
  const tree: Tree = {};
  for (const [path, text] of Object.entries(files)) {
    const [first, second] = path.split("/");
    tree[first] = second ? { [second]: text } : text;
  }
  return tree;
}

async function compile({ files, args }: CompileRequest): Promise<Reply> {
  const { made, printed } = await runTool("clang++", [...args, "-o", "program"], treeOf(files));
  const bytes = made?.program as Uint8Array<ArrayBuffer> | undefined;
  if (!bytes) return { result: printed };
  if (args.includes("-gline-tables-only")) traced = bytes;
  return { result: printed, program: ++programs, module: await WebAssembly.compile(bytes) };
}

/** A trace counts from the start of the module, and the table of lines from the start of its section of code. */
function startOfCode(module: Uint8Array): number {
  const [headerBytes, codeSection] = [8, 10];
  for (let at = headerBytes; ; ) {
    const section = module[at++];
    let size = 0;
    for (let shift = 0, isLast = false; !isLast; shift += 7) {
      isLast = module[at] < 128;
      size |= (module[at++] & 127) << shift;
    }
    if (section === codeSection) return at;
    at += size;
  }
}

async function locate({ offsets = [] }: LocateRequest): Promise<Reply> {
  if (!traced || offsets.length === 0) return {};
  const start = startOfCode(traced);
  const addresses = offsets.map((offset) => `0x${(offset - start).toString(16)}`);
  return { result: (await runTool("symbolizer", ["--obj=program", ...addresses], { program: traced })).printed };
}

async function load(): Promise<void> {
  await commands["clang++"](undefined, {}, { fetchProgress: ({ doneLength, totalLength }) => say({ loaded: doneLength / totalLength }) });
  serve({ compile, locate });
}

addEventListener("unhandledrejection", (event) => event.preventDefault()); // of two downloads that both fail
load().catch(() => say({ cannotLoad: true }));
