import assert from "node:assert/strict";
import { createServer } from "node:http";
import { check, site } from "./browser.js";
import { visit } from "./session.js";
import { counting, endless } from "./solutions.js";

/** @type {Record<"Python" | "JavaScript", [source: string, says: RegExp][]>} */
const faults = {
  Python: [
    [" \n", /The box is empty/],
    ["def solution(board, skill)\n    return 0", /solution.py:1: SyntaxError/],
    ["class Solution {\n  public int solution(int[][] board, int[][] skill) { return 0; }\n}", /looks like Java,[^]*Other languages/],
    [counting.JavaScript("> 0"), /Choose JavaScript/],
    ["import numpy\ndef solution(b, s): return 0", /only the standard library/],
    ["def solution(n, lost, reserve): return n", /Programmers 92344/],
    [endless.Python, /too slow[^]*a loop that does not end/],
    ["def solution(b, s):\n    while True: print(b)", /too slow/],
    ["def solution(b, s):\n    return solution(b, s)", /RecursionError[^]*line 2[^]*recursion that does not end/],
    ["import sys\nsys.setrecursionlimit(10**9)\ndef solution(b, s):\n    return max(map(solution, [b], [s]))", /recursion that does not end/],
    ["import os\ndef solution(b, s):\n    os._exit(3)", /crashes/],
    ["def solution(b, s):\n    while True: b.append(bytearray(1 << 28))", /ran out of memory|too slow/],
  ],
  JavaScript: [
    ["function solution(board, skill) { return (; }", /SyntaxError/],
    ["function solution(n, lost, reserve) { return n; }", /Programmers 92344/],
    ["function solution(b, s) { let r = 0;\n  return b[r - 1][0];\n}", /at line 2[^]*below 0/],
    [endless.JavaScript, /too slow[^]*a loop that does not end/],
    ["function solution(b, s) { for (;;) console.log(b); }", /too slow/],
    ["function solution(b, s) { return solution(b, s); }", /recursion that does not end/],
    ["function solution(b, s) { for (;;) b.push(new Uint8Array(1e9)); }", /ran out of memory|too slow/],
  ],
};

for (const language of /** @type {const} */ (["Python", "JavaScript"])) {
  visit(`bad ${language} gets a clear message, and spoils neither the draft nor the next check`, async (page) => {
    for (const [source, says] of faults[language]) {
      assert.match(await check(page, language, source), says);
      assert.equal(await page.locator("#code").inputValue(), source);
      assert.match(await check(page, language, counting[language](">= 0")), /counts-zeros/, `after ${source}`);
    }
  });
}

// Playwright gives a page up when one of its frames dies, so the page drives itself, and a second one reads what it saw.
visit("JavaScript that fills the heap kills only its own frame", async (page) => {
  const onlooker = await page.context().newPage();
  await onlooker.goto(new URL("licences.txt", site).href);
  await page.getByLabel("JavaScript").check();
  const sources = ["function solution(b, s) { for (;;) b.push(Array(1e7).fill(0.5)); }", counting.JavaScript(">= 0")];
  await page.evaluate((toCheck) => {
    const element = (/** @type {string} */ id) => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));
    setTimeout(async () => {
      let reports = "";
      for (const source of toCheck) {
        element("code").value = source;
        element("start").click();
        while (!element("stop").hidden) await new Promise((resolve) => setTimeout(resolve, 50));
        reports += element("report").innerText;
      }
      localStorage.setItem("reports", reports);
    });
  }, sources);
  const reports = await onlooker.waitForFunction(() => localStorage.getItem("reports"), null, { polling: 100 });
  assert.match(String(await reports.jsonValue()), /(ran out of memory|too slow)[^]*counts-zeros/);
});

visit("if a part cannot be loaded, the next check tries again", async (page) => {
  const source = counting.Python(">= 0");
  for (const file of ["python.js", "pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "rectsum.wasm"]) {
    await page.context().route(`**/${file}`, (route) => route.abort());
    await page.reload();
    assert.match(await check(page, "Python", source), /could not be loaded/, file);
    assert.equal(await page.locator("#code").inputValue(), source);
    await page.context().unrouteAll();
    assert.match(await check(page, "Python", source), /counts-zeros/, file);
  }
});

visit("a problem that is malformed or too large leaves the last one as it was", async (page) => {
  await page.getByRole("link", { name: "See the method" }).click();
  await page.getByText("Paste a problem").click();
  for (const [text, says] of [
    ["", "not a problem that can be read"],
    ["[[1,2],[3]], [[1,0,0,0,0,1]]", "problem:1:"],
    ["[[1]], [[1,0,0,0,5,1]]", "off the grid"],
    [`[[${"1,".repeat(20)}1]], [[1,0,0,0,0,1]]`, "Its answer is 20, but it is too large to draw"],
  ]) {
    await page.locator("#problem").fill(text);
    await page.getByRole("button", { name: "Show it" }).click();
    await page.locator("#remark [lang=en]").getByText(says).waitFor();
    assert.equal(await page.locator("#skills li").count(), 4);
  }
  await page.locator("#problem").fill("입력값 〉 [[1, 2]], [[1, 0, 0, 0, 1, 1]]");
  await page.getByRole("button", { name: "Show it" }).click();
  await page.locator("#step").getByText("Board: 1 × 2").waitFor();
  assert.equal(await page.locator("#remark").innerText(), "");
});

visit("a solution's own requests do not leave the origin either", async (page, requests) => {
  let reached = 0;
  const elsewhere = createServer((_, response) => response.end(String(++reached)));
  await new Promise((listening) => elsewhere.listen(0, "127.0.0.1", () => listening(undefined)));
  const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (elsewhere.address()).port}/`;
  try {
    const sources = {
      JavaScript: `function solution(b, s) { const x = new XMLHttpRequest(); x.open("GET", "${url}", false); x.send(); }`,
      Python: `import js\ndef solution(b, s):\n    x = js.XMLHttpRequest.new()\n    x.open("GET", "${url}", False)\n    x.send()`,
    };
    for (const [language, source] of Object.entries(sources)) assert.match(await check(page, language, source), /NetworkError/);
  } finally {
    elsewhere.close();
  }
  assert.equal(reached, 0);
  requests.length = 0; // those that were refused are among them
});
