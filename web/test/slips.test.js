// The file SLIPS has the command's own lines on some solutions: the file, the verdict, the mistakes and the lines to change.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { check, languageOfFile } from "./actions.js";
import { visit } from "./session.js";

visit("the page and the command name the same mistakes and lines", async (page) => {
  const commands = readFileSync(process.env.SLIPS ?? "", "utf8").split(/\n/).filter(Boolean);
  assert.ok(commands.length > 0);
  const pages = [];
  for (const line of commands) {
    const [file] = line.split("\t");
    const { verdict, mistakes, fix } = await check(page, languageOfFile(file), readFileSync(file, "utf8"));
    pages.push([file, verdict, mistakes, fix].join("\t"));
  }
  assert.deepEqual(pages, commands);
});
