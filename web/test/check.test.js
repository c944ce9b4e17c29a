import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { check, draft, ending, enter, paste } from "./actions.js";
import { site } from "./browser.js";
import { visit } from "./session.js";
import { counting, endless, lineOfTest } from "./solutions.js";

/** @typedef {import("./session.js").Page} Page */

/**
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
async function openFile(page, name, content) {
  await page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  await page.locator("#status [lang=en]").getByText(name).waitFor();
}

const shelved = (/** @type {Page} */ page) => page.locator("#drafts pre").allTextContents();

visit("one click checks an example, whose line is marked, and whose change shows on request", async (page, requests) => {
  await page.getByLabel("JavaScript").check();
  const { text } = await ending(page, "example");
  assert.match(text, /gives a wrong answer[^]*Change line 12[^]*smallest failing problem[^]*acts as if it left the last column/);
  assert.doesNotMatch(text, /c = 1|bracket|<0>/);
  assert.match(await page.locator(".blamed").innerText(), /let c = 2/);
  assert.ok(!requests.some((url) => /pyodide|clang|java\.js/.test(url)));

  await page.getByRole("button", { name: "Copy skill" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const skill = await page.evaluate(() => navigator.clipboard.readText());
  await page.locator("#open-problem").click();
  await page.locator("#step [lang=en]").waitFor();
  assert.equal(`[${await page.locator("#skills code").allInnerTexts()}]`, skill);

  await page.goBack();
  await page.locator("#reveal").click();
  assert.match(await page.locator("ins:visible").innerText(), /let c = 1/);
  assert.match((await ending(page, "apply")).text, /passes[^]*strongest/);
  assert.equal(await page.locator(".blamed").count(), 0);
});

visit("the browser's language comes first, and the switch changes a report too", async (page) => {
  assert.match((await ending(page, "example")).text, /9번째 줄을 고치세요[^]*원인: 네 번째 모서리 표시 오류\n[^]*가장 작은 반례/);
  await page.getByRole("button", { name: "English" }).click();
  assert.match((await ending(page)).text, /The mistake: the fourth mark is wrong/);
  await page.reload();
  assert.equal(await page.locator("h1:visible").innerText(), "Why does my solution fail?");
}, { locale: "ko-KR" });

visit("a right solution's accuracy shows before the largest problems are run", async (page) => {
  await enter(page, "Python", readFileSync(new URL("../tutor/right/solution.py", import.meta.url), "utf8"));
  await page.locator("#start").click();
  await page.locator("#report[data-verdict=none]").getByText("47 of 47").waitFor();
  assert.match((await ending(page)).text, /passes[^]*strongest/);
});

visit("each problem has fresh globals", async (page) => {
  const once = {
    Python: "calls = []\ndef solution(b, s):\n    calls.append(1)\n    return len(calls) - 1",
    JavaScript: "let calls = 0;\nfunction solution(b, s) { globalThis.loose ??= 0; return calls++ + loose++; }",
    Java: "class S { static int calls; int solution(int[][] b, int[][] s) { return calls++; } }",
  };
  for (const [language, source] of Object.entries(once)) assert.equal((await check(page, language, source)).mistakes, "always-zero");
});

visit("Stop ends an endless loop, and a search, and the next check works", async (page) => {
  const unmendable = counting.Python("% 7 == 3 or cell * cell == 49");
  for (const [language, source, status] of [["JavaScript", endless.JavaScript, "Running"], ["Python", unmendable, "Trying small changes"]]) {
    await enter(page, language, source);
    await page.locator("#start").click();
    await page.locator("#status").getByText(new RegExp(`${status}|Done`)).waitFor();
    assert.doesNotMatch((await ending(page, "stop")).text, /Looking for/);
    assert.equal((await check(page, language, counting[language](">= 0"))).fix, lineOfTest);
  }
});

visit("a paste picks its language and loses its fence, and another language is told where to go", async (page) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), `\`\`\`java\n${counting.Java("> 0")}\`\`\`\n`);
  await page.locator(".cm-content").click(); // somewhere in the example
  await page.keyboard.press("ControlOrMeta+v");
  assert.equal(await draft(page), counting.Java("> 0"));
  assert.ok(await page.getByLabel("Java", { exact: true }).isChecked());
  assert.match(await page.locator("#about-java").innerText(), /not javac/);
  assert.ok((await page.locator(".tok-keyword").count()) > 0);
  for (const [source, says] of /** @type {const} */ ([
    ["class Solution { fun solution(board: Array<IntArray>, skill: Array<IntArray>): Int = 0 }", /is Kotlin.*check FILE/],
    ["func solution(board [][]int, skill [][]int) int { return 0 }", /is Go.*check FILE/],
    ["func solution(_ board:[[Int]], _ skill:[[Int]]) -> Int { return 0 }", /is Swift.*-- COMMAND/],
    ["public class Solution { public int solution(int[,] board, int[,] skill) { return 0; } }", /is C#.*-- COMMAND/],
    ["int solution(int** board, size_t board_rows, size_t board_cols) { return 0; }", /is C,.*-- COMMAND/],
  ])) {
    await paste(page, source);
    assert.match((await ending(page, "start")).text, says);
  }
});

visit("no example, file, fix or other tab loses any code", async (page) => {
  await paste(page, "# mine");
  await page.locator("#example").click();
  await page.locator(".cm-content").press("#");
  const edited = await draft(page);
  await page.locator("#example").click();
  await openFile(page, "<b>풀이.PY", Buffer.from("\ufeff# 누적합", "utf16le"));
  await openFile(page, "second.js", counting.JavaScript(">= 0"));
  await ending(page, "start");
  await page.locator("#reveal").click();
  await page.locator("#apply").click();
  await page.reload();
  assert.deepEqual(await shelved(page), [counting.JavaScript(">= 0"), "# 누적합", edited, "# mine"]);

  const newer = /** @type {Page} */ (await page.context().newPage());
  await newer.goto(site);
  await paste(newer, "// newer");
  await page.getByLabel("Java", { exact: true }).check();
  assert.equal((await shelved(page))[0], "// newer");

  await page.locator("#shelf summary").click();
  await page.locator(".restore").last().click();
  assert.equal(await draft(page), "# mine");
  assert.ok(await page.getByLabel("Python").isChecked());
});

visit("a draft that was set aside alone is on the shelf", async (page) => {
  await page.evaluate(() => localStorage.setItem("rectsum.set aside", '{"language":"Python","source":"# old"}'));
  await page.reload();
  assert.deepEqual(await shelved(page), ["# old"]);
});

visit("a report says when it is old, and a check stops when its code is replaced", async (page) => {
  await check(page, "JavaScript", counting.JavaScript(">= 0"));
  await page.locator(".cm-content").press("x");
  assert.match((await ending(page)).text, /^This report is old/);
  assert.equal(await page.locator(".blamed").count(), 0);
  await page.locator(".cm-content").press("ControlOrMeta+z");
  assert.doesNotMatch((await ending(page)).text, /is old/);
  await openFile(page, "other.js", endless.JavaScript);
  assert.match((await ending(page)).text, /^This report is old/);

  await page.locator("#start").click();
  await paste(page, "// other");
  assert.match((await ending(page)).text, /the check was stopped|is old/);
});

visit("an address runs no code, and errors stay text", async (page) => {
  for (const address of ["?code=alert(1)#<img src=x>", "#other"]) {
    await page.goto(site + address);
    assert.ok(await page.locator("#code").isVisible());
    assert.ok(await page.locator("#report").isHidden());
  }
  assert.match((await check(page, "JavaScript", "function solution(b, s) { throw new Error('<img src=x>'); }")).text, /Error: <img src=x>/);
  assert.equal(await page.locator("main img[src]").count(), 0);
});

visit("on a wide screen the verdict, the line and the cause are in view beside the editor", async (page) => {
  await ending(page, "example");
  const [editor, cause] = await Promise.all(["#code", "#details h4:visible"].map((part) => page.locator(part).first().boundingBox()));
  assert.ok(editor && cause && cause.x > editor.x + editor.width && cause.y + cause.height < 720);
}, { viewport: { width: 1280, height: 720 } });

visit("no view is wider than a small phone", async (page) => {
  const overflow = () => page.evaluate(() => Math.max(0, document.documentElement.scrollWidth - innerWidth));
  await page.getByLabel("JavaScript").check();
  await ending(page, "example");
  assert.equal(await overflow(), 0);
  await page.locator("#to-method").click();
  await page.locator("#step table:visible").first().waitFor();
  assert.equal(await overflow(), 0);
}, { viewport: { width: 360, height: 640 } });
