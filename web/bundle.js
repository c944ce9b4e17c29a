// Bundles the scripts of the site into the folder that is its argument. It prints the packages that they contain.

import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2];

/**
 * Clang's package copies a whole file at each write to it. An object file has every byte of a global array, so
 * that took 8 s and 1 GB. With this change a file's room doubles, and its data is a view of the start of that room.
 * @type {import("esbuild").Plugin}
 */
const growingFiles = {
  name: "growing files",
  setup(bundler) {
    const slow = /const newData = new Uint8Array\(Math\.max\(this\.file\.data\.length, offset \+ contents\.length\)\);\s*newData\.set\(this\.file\.data\);/;
    const quick = `const size = Math.max(this.file.data.length, offset + contents.length);
      if (this.file.room?.buffer !== this.file.data.buffer || this.file.room.length < size) {
        this.file.room = new Uint8Array(2 * size);
        this.file.room.set(this.file.data);
      }
      const newData = this.file.room.subarray(0, size).fill(0, this.file.data.length);`;
    bundler.onLoad({ filter: /@yowasp.clang.gen.bundle\.js$/ }, ({ path }) => {
      const text = readFileSync(path, "utf8");
      if (!slow.test(text)) throw new Error("Clang's WriteStream has changed; see whether it still needs this patch");
      return { contents: text.replace(slow, quick) };
    });
  },
};

/**
 * @param {import("esbuild").Format} format
 * @param {string[]} names
 */
async function bundle(format, ...names) {
  const { metafile } = await build({
    entryPoints: names.map((name) => `site/${name}.ts`),
    outbase: "site",
    outdir,
    format,
    bundle: true,
    minify: true,
    charset: "utf8",
    target: "es2023",
    metafile: true,
    loader: { ".py": "text" },
    external: ["node:*", "./wasm_exec.js"],
    plugins: [growingFiles],
  });
  return Object.keys(metafile.inputs).flatMap((path) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
}

/** In a frame with no origin, WebKit lets no policy allow a script of the site. So the script is inline, under its hash. */
function writeSandbox() {
  const path = join(outdir, "workers", "sandbox.js");
  const script = readFileSync(path, "utf8");
  rmSync(path);
  const hash = createHash("sha256").update(script).digest("base64");
  writeFileSync(join(outdir, "sandbox.html"), `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${hash}' 'unsafe-eval' blob:; worker-src blob:">
<title>Where a solution runs</title>
<script>${script}</script>
`);
}

const packages = [
  ...(await bundle("esm", "main", "workers/tutor", "workers/python", "workers/cpp", "workers/clang")),
  ...(await bundle("iife", "workers/sandbox", "workers/javascript", "workers/java")),
];
writeSandbox();
console.log([...new Set(packages)].toSorted().join("\n"));
