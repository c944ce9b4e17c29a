import assert from "node:assert/strict";
import { createServer } from "node:http";
import { check, draft, ending, enter } from "./actions.js";
import { site } from "./browser.js";
import { visit } from "./session.js";
import { counting, endless, lineOfTest } from "./solutions.js";

const { Python: python, JavaScript: javaScript, Java: java, "C++": cpp } = counting;
const deepCache = "import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.lru_cache(None)\ndef f(n): return n and f(n - 1)\n";

/**
 * The verdict "none" is for a limit of the page. Where the only slip is >= 0, the code before it must do no harm.
 * @type {Record<string, [source: string, verdict: string, says: RegExp][]>}
 */
const faults = {
  Python: [
    [" \n", "unbuilt", /The box is empty/],
    ["def solution(board, skill)\n    return 0", "unbuilt", /solution.py:1: SyntaxError/],
    ["def solution(n, lost, reserve): return n", "unbuilt", /Programmers 92344/],
    [python(">= 0", "import sys; sys.stdout.reconfigure(encoding='utf-8'); sys.stdout.buffer.write(b'1')"), "wrong", /zeros are counted/],
    [`import resource\n${python("> 0")}`, "none", /uses resource, which this page does not have/],
    [python("> 0", "import numpy"), "none", /uses numpy/],
    [deepCache + python("> 0", "f(100000)"), "none", /smaller than the judge's/],
    [endless.Python, "slow", /still running/],
    [python("> 0", "while True: print(board)"), "slow", /still running/],
    ["import sys\nsys.setrecursionlimit(10**9)\ndef solution(b, s):\n    return max(map(solution, [b], [s]))", "none", /recursion does not end/],
    ["def solution(b, s):\n    return solution(b, s)", "crashed", /line 2[^]*room for calls[^]*RecursionError/],
    ["import os\ndef solution(b, s):\n    os._exit(3)", "crashed", /crashes/],
    ["def solution(b, s):\n    return len(bytearray(1 << 30) * 9)", "crashed", /MemoryError|OverflowError/],
  ],
  JavaScript: [
    ["function solution(board, skill) {\n  return (;\n}", "unbuilt", /solution.js:2: SyntaxError: Unexpected token\n +return \(;/],
    ["function solution(board, skill) {\n  return 1;\n", "unbuilt", /solution.js:2: SyntaxError: Unexpected end of input/],
    ["function solution(board, skill) {\n  return 1;\n}\n}\nf(function () {", "unbuilt", /solution.js:4: SyntaxError/],
    ["const solution = (b, s) => { let r = 0;\n  return b[r - 1][0];\n}", "crashed", /at line 2[^]*below 0[^]*\n +at solution \(solution.js:2\)\n\[r - 1\]/],
    [javaScript(">= 0", "process.stdout.write('1');"), "wrong", /zeros are counted/],
    [javaScript("> 0", "require('fs');"), "none", /uses fs/],
    [javaScript("> 0", "[].push(...Array(1e6));"), "none", /smaller than the judge's/],
    [javaScript("> 0", "for (;;) console.log(board);"), "slow", /still running/],
    ["function solution(b, s) { for (;;) b.push(new Uint8Array(1e9)); }", "crashed", /ran out of memory/],
  ],
  Java: [
    [java("> 0", "int n = 1"), "unbuilt", /Line 2 does not compile: something is missing after 1/],
    [java("> 0", "int n = 0.5;"), "unbuilt", /Line 2 does not compile: this is double, where int is needed/],
    [java("> 0", "java.util.Arrays.stream(board);"), "none", /Line 2 has Arrays.stream[^]*no verdict[^]*rectsum check/],
    [java("> 0", "board[0][-1] = 0;"), "crashed", /at line 2[^]*Index -1 out of bounds/],
    [java("> 0", "int[][] d = new int[99999][99999];"), "crashed", /ran out of memory/],
    [java("> 0", "solution(board, skill);"), "none", /recursion does not end/],
    [endless.Java, "slow", /still running/],
  ],
  "C++": [
    [cpp("> 0", "int n = 1"), "unbuilt", /solution.cpp:2:\d+: error: expected ';'/],
    ["#include <vector>\nint solution(int n, std::vector<int> lost) { return n; }", "unbuilt", /Programmers 92344/],
    [cpp("> 0", "try { throw 1; } catch (...) {}"), "none", /no try or throw/],
    [cpp("> 0", "long big = 1 << 30; if (big * 4 <= 0) return -1;"), "none", /long has 32/],
    [cpp("> 0", "static int d[99999][99999]; d[0][0] = 1;"), "none", /larger than the 2 GB/],
    [cpp("> 0", "volatile int n = solution(board, skill);"), "none", /recursion does not end/],
    [cpp("> 0", "board[9][9] = 1;"), "crashed", /out of bounds at solution.cpp:2/],
    [endless["C++"], "slow", /still running/],
  ],
};

for (const [language, cases] of Object.entries(faults)) {
  visit(`bad ${language} gets a clear message, and spoils neither the draft nor the next check`, async (page) => {
    for (const [source, verdict, says] of cases) {
      const ended = await check(page, language, source);
      assert.match(ended.text, says);
      assert.equal(ended.verdict, verdict, source);
      assert.equal(await draft(page), source);
      if (language !== "C++") assert.equal((await check(page, language, counting[language](">= 0"))).fix, lineOfTest, `after ${source}`);
    }
  });
}

// Without the patch in bundle.js, the global array alone would take Clang past its time.
visit("C++ with a large global array and a large local array is built, and gets its line", async (page) => {
  const source = cpp(">= 0", "static long long g[8][1001][1001]; int d[1001][1001] = {}; board[0][0] += g[7][board.size()][9] + d[9][board.size()];");
  assert.equal((await check(page, "C++", source)).fix, lineOfTest);
});

// Playwright gives a page up when one of its frames dies, so the page drives itself, and a second page reads what it saw.
visit("JavaScript that fills the heap kills only its own frame", async (page) => {
  const onlooker = await page.context().newPage();
  await onlooker.goto(new URL("licences.txt", site).href);
  await enter(page, "JavaScript", "function solution(b, s) { for (;;) b.push(Array(1e7).fill(0.5)); }");
  await page.evaluate(() => {
    const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
    setTimeout(async () => {
      let reports = "";
      for (const button of ["start", "example"]) {
        element(button).click();
        while (!element("stop").hidden) await new Promise((resolve) => setTimeout(resolve, 50));
        reports += element("report").innerText;
      }
      localStorage.setItem("reports", reports);
    });
  });
  const reports = await onlooker.waitForFunction(() => localStorage.getItem("reports"), null, { polling: 100 });
  assert.match(String(await reports.jsonValue()), /(ran out of memory|too slow)[^]*Change line 12/);
});

visit("if a language cannot be loaded, a button tries again", async (page) => {
  for (const [language, file] of [["Python", "python.js"], ["Python", "pyodide.mjs"], ["Python", "pyodide.asm.wasm"], ["Python", "python_stdlib.zip"], ["Java", "java.js"]]) {
    await page.context().route(`**/${file}`, (route) => route.abort());
    await page.reload();
    assert.match((await check(page, language, counting[language](">= 0"))).text, /could not be loaded/, file);
    await page.context().unrouteAll();
    assert.ok(await page.locator("#again").isVisible());
    assert.equal((await ending(page, "again")).fix, lineOfTest, file);
  }
});

visit("a download of Clang that breaks off is said to have failed, and the next check works", async (page) => {
  await page.context().route("**/llvm-resources.tar.packed", async (route) => {
    const whole = await (await route.fetch()).body();
    await route.fulfill({ body: whole.subarray(0, whole.length >> 1) });
  });
  assert.match((await check(page, "C++", cpp("> 0", "int n = 1"))).text, /C\+\+ could not be loaded.*memory/);
  await page.context().unrouteAll();
  assert.match((await ending(page, "again")).text, /expected ';'/);
});

visit("the page says that it is loading, and if that fails, a button tries again", async (page) => {
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((resolve) => void page.context().route("**/rectsum.wasm", resolve));
  await page.goto(`${site}?anew#method`);
  assert.match(await page.locator("#loading").innerText(), /Loading/);
  await (await held).abort();
  await page.locator("#trouble").waitFor();
  await page.context().unrouteAll();
  await page.locator("#load-again").click();
  await page.locator("#step [lang=en]").waitFor();
  assert.ok((await page.locator("#trouble").isHidden()) && (await page.locator("#loading").isHidden()));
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
    for (const [language, source] of Object.entries(sources)) assert.match((await check(page, language, source)).text, /NetworkError/);
  } finally {
    elsewhere.close();
  }
  assert.equal(reached, 0);
  requests.length = 0; // those that were refused are among them
});
