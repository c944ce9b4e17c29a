import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { check, ending, site, start } from "./browser.js";
import { visit } from "./session.js";
import { counting, endless } from "./solutions.js";

/** @param {string} name */
const right = (name) => readFileSync(new URL(`../tutor/right/${name}`, import.meta.url), "utf8");

visit("one click checks an example, whose problem can be copied and solved", async (page, requests) => {
  await page.getByLabel("JavaScript").check();
  await page.locator("#example").click();
  assert.match(await ending(page), /solution.js gives a wrong answer[^]*acts as if[^]*It leaves the last column of the skill unchanged/);
  assert.match(await page.locator("#report td.marked").first().innerText(), /^<0>/);
  assert.ok(!requests.some((url) => url.includes("pyodide")));
  await page.getByRole("button", { name: "Copy skill" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const skill = await page.evaluate(() => navigator.clipboard.readText());
  await page.locator("#open-problem").click();
  await page.locator("#step").waitFor();
  assert.equal(`[${await page.locator("#skills code").allInnerTexts()}]`, skill);
});

visit("the browser's language comes first, and the switch changes a report too", async (page) => {
  await page.locator("#example").click();
  assert.match(await ending(page), /원인: fourth-mark/);
  await page.getByRole("button", { name: "English" }).click();
  assert.match(await ending(page), /The mistake: fourth-mark/);
  await page.reload();
  assert.equal(await page.locator("h1").innerText(), "Why does my solution fail?");
}, { locale: "ko-KR" });

visit("right solutions pass, and their accuracy shows before the largest are run", async (page) => {
  for (const [language, file] of [["JavaScript", "solution.js"], ["Python", "solution.py"]]) {
    await start(page, language, right(file));
    await page.locator("#accuracy").getByText("47 of 47").waitFor();
    assert.match(await ending(page), /passes[^]*strongest/);
  }
});

visit("each problem has fresh globals", async (page) => {
  const once = {
    Python: "calls = []\ndef solution(b, s):\n    calls.append(1)\n    return len(calls) - 1",
    JavaScript: "let calls = 0;\nfunction solution(b, s) { globalThis.loose ??= 0; return calls++ + loose++; }",
  };
  for (const [language, source] of Object.entries(once)) assert.match(await check(page, language, source), /always-zero/);
});

visit("Stop ends an endless loop, and the next check works", async (page) => {
  for (const language of /** @type {const} */ (["JavaScript", "Python"])) {
    await start(page, language, endless[language]);
    await page.locator("#stop").click();
    assert.match(await ending(page), /Stopped|too slow/);
    assert.match(await check(page, language, counting[language](">= 0")), /counts-zeros/);
  }
});

visit("the draft survives an example, a file and a reload", async (page) => {
  const code = page.locator("#code");
  await page.getByLabel("JavaScript").check();
  await code.fill("// mine");
  await page.reload();
  assert.equal(await code.inputValue(), "// mine");
  await page.locator("#example").click();
  await page.reload();
  await page.locator("#restore").click();
  assert.equal(await code.inputValue(), "// mine");

  const dataTransfer = await page.evaluateHandle((bytes) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([new Uint8Array(bytes)], "<b>풀이.PY"));
    return dropped;
  }, [...Buffer.from("\ufeff# 누적합", "utf16le")]);
  await code.dispatchEvent("drop", { dataTransfer });
  await page.getByText("<b>풀이.PY is in the box.").waitFor();
  assert.equal(await code.inputValue(), "# 누적합");
  assert.ok(await page.getByLabel("Python").isChecked());
  await page.locator("#restore").click();
  assert.equal(await code.inputValue(), "// mine");
});

visit("an address runs no code, and errors stay text", async (page) => {
  await page.goto(`${site}?code=alert(1)#<img src=x>`);
  assert.ok(await page.locator("#report").isHidden());
  assert.match(await check(page, "JavaScript", "function solution(b, s) { throw new Error('<img src=x>'); }"), /Error: <img src=x>/);
  assert.equal(await page.locator("main img").count(), 0);
});

visit("typed answers name a mistake, or none", async (page) => {
  const diagnose = async () => {
    await page.getByRole("button", { name: "Name my mistake" }).click();
    return page.locator("#diagnosis:visible").innerText();
  };
  await page.getByRole("link", { name: "Other languages" }).click();
  assert.match(await diagnose(), /at least one result/);
  const solution = new Function(`return ${counting.JavaScript(">= 0")}`)();
  const questions = await page.locator(".question").all();
  assert.equal(questions.length, 10);
  for (const question of questions) {
    const [board, skill] = await question.locator("code").allInnerTexts();
    await question.getByLabel("My result").fill(String(solution(JSON.parse(board), JSON.parse(skill))));
  }
  await page.reload();
  await page.locator(".question").first().waitFor();
  assert.match(await diagnose(), /^Fits all your answers: counts-zeros\n[^]*>= 0.$/);
  await questions[2].getByLabel("an error").check();
  assert.match(await diagnose(), /No known mistake fits/);
});

visit("a skill is added by a drag or by keys, and each method is stepped through", async (page) => {
  const cell = (/** @type {number} */ row, /** @type {number} */ col) => page.getByRole("button", { name: `row ${row}, column ${col}:` });
  await page.getByRole("link", { name: "See the method" }).click();
  await page.getByRole("button", { name: "No skills yet" }).click();
  await page.locator("#step").getByText("Skills: 0").waitFor();
  await cell(2, 3).dragTo(cell(1, 1));
  await page.getByText("[1,1,1,2,3,3] is added.").waitFor();
  await page.getByLabel("Heal").check();
  await cell(0, 0).focus();
  for (const key of ["Enter", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.getByText("[2,0,0,1,1,3] is added.").waitFor();
  for (const [method, count, stage] of /** @type {const} */ ([
    ["Two passes", 8, /along the rows[^]*down the columns/],
    ["One pass", 7, /Both sums in one pass/],
    ["Brute force", 6, /Each skill in turn/],
  ])) {
    await page.getByLabel(method).check();
    await page.locator("#step-number").getByText(`/ ${count}`).waitFor();
    let seen = "";
    for (let step = 1; step < count; step++) {
      await page.locator("#next").click();
      seen += await page.locator("#step").innerText();
    }
    assert.match(seen, stage);
    assert.match(seen, /Buildings that stand: 15 of 20/);
    for (let step = 1; step < count; step++) await page.locator("#back").click();
  }
  await page.getByRole("button", { name: "Remove [1,1,1,2,3,3]" }).click();
  await page.locator("#step").getByText("Skills: 1.").waitFor();
});

visit("no view is wider than a small phone", async (page) => {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.getByLabel("JavaScript").check();
  await page.locator("#example").click();
  await ending(page);
  assert.equal(await overflow(), 0);
  for (const [view, part] of [["other", ".question"], ["method", "#step table:visible"]]) {
    await page.locator(`nav [href="#${view}"]`).click();
    await page.locator(part).first().waitFor();
    assert.equal(await overflow(), 0);
  }
}, { viewport: { width: 360, height: 640 } });
