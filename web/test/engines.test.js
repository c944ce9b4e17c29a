// The page's main jobs, in each of the three engines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, draft, ending, enter, press } from "./actions.js";
import { openChromium, openFirefox, openWebKit } from "./browser.js";
import { counting, endless, lineOfTest } from "./solutions.js";

/** @param {import("./browser.js").Tab} tab */
async function mainJobs(tab) {
  for (const language of Object.keys(counting)) {
    const { verdict, mistakes, fix } = await check(tab, language, counting[language](">= 0"));
    assert.deepEqual([verdict, mistakes, fix], ["wrong", "counts-zeros", lineOfTest], language);
  }

  const crashing = counting.JavaScript("> 0", "board[9][9] = 1;");
  assert.match((await check(tab, "JavaScript", crashing)).text, /at solution \(solution.js:2\)\n+(?!.*at )/);
  assert.match((await check(tab, "JavaScript", "function solution(b, s) {\n  return (;\n}")).text, /solution.js:2: SyntaxError/);
  assert.match((await check(tab, "Java", counting.Java("> 0", "solution(board, skill);"))).text, /room for calls/);

  await enter(tab, "Java", endless.Java);
  await press(tab, "#start");
  assert.match((await ending(tab, "stop")).text, /Stopped/);

  await ending(tab, "example");
  await press(tab, "#reveal");
  assert.equal((await ending(tab, "apply")).verdict, "passed");
  assert.match((await draft(tab)) ?? "", /c = 1; c < m/);

  await press(tab, "#to-method");
  const lastStep = await tab.evaluate(async (id) => {
    const step = /** @type {HTMLElement} */ (document.getElementById(id));
    while (step.innerText === "") await new Promise((resolve) => setTimeout(resolve, 10));
    for (let i = 0; i < 8; i++) dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    return step.innerText;
  }, "step");
  assert.match(lastStep, /Buildings that stand: 10 of 20/);
}

for (const [name, open] of Object.entries({ Chromium: openChromium, Firefox: openFirefox, WebKit: openWebKit })) {
  test(name, async (t) => {
    const { tab, close } = await open();
    t.after(close);
    await mainJobs(tab);
  });
}
