// The file SLIPS has the command's own lines on some solutions: the file, the verdict and the mistakes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { check } from "./browser.js";
import { visit } from "./session.js";

visit("the page and the command name the same mistakes", async (page) => {
  const lines = readFileSync(process.env.SLIPS ?? "", "utf8").split(/\n/).filter(Boolean);
  assert.ok(lines.length > 0);
  for (const line of lines) {
    const [file] = line.split("\t");
    const report = await check(page, file.endsWith(".py") ? "Python" : "JavaScript", readFileSync(file, "utf8"));
    const mistakes = [...report.matchAll(/^(?:The mistake|Mistake . of 2): (.*)$/gm)].map(([, name]) => name);
    assert.equal([file, await page.locator("#report").getAttribute("data-verdict"), mistakes].join("\t"), line);
  }
});
