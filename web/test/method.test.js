import assert from "node:assert/strict";
import { site } from "./browser.js";
import { visit } from "./session.js";

/** @typedef {import("./session.js").Page} Page */

/**
 * @param {Page} page
 * @param {string} [problem]
 */
async function openMethod(page, problem = '{"board":[[3,3,3,3,3],[3,3,3,3,3],[3,3,3,3,3],[3,3,3,3,3]],"skill":[]}') {
  await page.goto(`${site}#method?problem=${encodeURIComponent(problem)}`);
  await page.locator("#lesson").waitFor();
}

/**
 * @param {Page} page
 * @param {number} row
 * @param {number} col
 */
const cell = (page, row, col) => page.getByRole("button", { name: `row ${row}, column ${col}:` });

/**
 * @param {Page} page
 * @param {number} row
 * @param {number} col
 */
async function middleOf(page, row, col) {
  await cell(page, row, col).scrollIntoViewIfNeeded();
  const box = await cell(page, row, col).boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

const skills = (/** @type {Page} */ page) => page.locator("#skills code").allInnerTexts();
const twoSkills = "[[1,2],[3,4]], [[1,0,0,0,1,1],[2,1,0,1,1,2]]";

visit("a skill is added by a drag or by keys, and each method is stepped through", async (page) => {
  await openMethod(page);
  await cell(page, 2, 3).dragTo(cell(page, 1, 1));
  await page.getByText("[1,1,1,2,3,3] is added.").waitFor();
  await page.getByLabel("Heal").check();
  await cell(page, 0, 0).focus();
  for (const key of ["Enter", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.getByText("[2,0,0,1,1,3] is added.").waitFor();
  const nextsPlaces = new Set();
  for (const [method, count, stage] of /** @type {const} */ ([
    ["Two passes", 8, /along the rows[^]*before[^]*after[^]*down the columns/],
    ["One pass", 7, /Both sums in one pass/],
    ["Brute force", 6, /Each skill in turn/],
  ])) {
    await page.getByLabel(method).check();
    await page.locator("#step-number").getByText(`/ ${count}`).waitFor();
    let seen = "";
    for (let step = 1; step < count; step++) {
      await page.locator("#next").click();
      seen += await page.locator("#step").innerText();
      nextsPlaces.add(JSON.stringify(await page.locator("#next").boundingBox()));
      assert.ok(await page.locator("#step").evaluate((card) => card.getBoundingClientRect().bottom <= innerHeight), `${method}, step ${step}`);
    }
    assert.match(seen, stage);
    assert.match(seen, /Buildings that stand: 15 of 20/);
    assert.doesNotMatch(seen, /bracket/);
    for (let step = 1; step < count; step++) await page.keyboard.press("ArrowLeft");
    assert.equal(await page.locator("#step-number").innerText(), `1 / ${count}`);
  }
  assert.equal(nextsPlaces.size, 1);
}, { viewport: { width: 1280, height: 720 } });

visit("another method shows the same stage, and the address holds both the problem and the method", async (page) => {
  await openMethod(page, twoSkills);
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowRight");
  await page.locator("#step").getByText("The final board").waitFor();
  await page.getByLabel("Brute force").check();
  await page.locator("#step-number").getByText("4 / 6").waitFor();
  assert.match(await page.locator("#step").innerText(), /The final board/);

  const address = page.url();
  await page.goto(new URL("licences.txt", site).href);
  await page.goBack();
  await page.locator("#step-number").getByText("/ 6").waitFor();
  assert.ok(await page.getByLabel("Brute force").isChecked());

  await page.evaluate(() => localStorage.clear());
  const pupil = /** @type {Page} */ (await page.context().newPage());
  await pupil.goto(address);
  await pupil.locator("#step").getByText("by the brute-force method").waitFor();
  assert.deepEqual(await skills(pupil), ["[1,0,0,0,1,1]", "[2,1,0,1,1,2]"]);
});

visit("a double click removes one skill, which Undo brings back, and the status goes with its problem", async (page) => {
  await openMethod(page, twoSkills);
  await page.getByRole("button", { name: "Remove [1,0,0,0,1,1]" }).dblclick({ delay: 100 });
  await page.getByText("is removed.").waitFor();
  assert.deepEqual(await skills(page), ["[2,1,0,1,1,2]"]);
  await page.locator("#undo").click();
  await page.locator("#step").getByText("Skills: 2.").waitFor();
  assert.equal(await page.locator("#drawing").innerText(), "");
});

visit("a drag outranks an earlier click, may end outside the board, and yields to Escape", async (page) => {
  await openMethod(page);
  await cell(page, 3, 0).click();
  const start = await middleOf(page, 1, 3);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + 120, start.y - 150);
  assert.equal(await page.locator(".chosen").count(), 4);
  await page.mouse.up();
  await page.getByText("[1,0,3,1,4,3] is added.").waitFor();

  await cell(page, 0, 0).click();
  await page.locator("#next").focus();
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".chosen").count(), 0);
});

visit("on a phone a swipe scrolls a wide board, and two taps add a skill", async (page) => {
  await openMethod(page, `{"board":[[${"1,".repeat(19)}1]],"skill":[]}`);
  const fingers = await page.context().newCDPSession(page);
  const { x, y } = await middleOf(page, 0, 5);
  await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (let by = 20; by <= 160; by += 20) await fingers.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x - by, y }] });
  await fingers.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await page.waitForFunction(() => document.getElementById("board")?.scrollLeft);
  await cell(page, 0, 8).tap();
  await cell(page, 0, 9).tap();
  await page.getByText("is added.").waitFor();
  assert.deepEqual(await skills(page), ["[1,0,8,0,9,3]"]);
}, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

visit("a problem that is refused says where, and marks the earlier problem as such", async (page) => {
  await openMethod(page, twoSkills);
  await page.getByText("Paste a problem").click();
  for (const [text, says] of [
    ["", "not a problem that can be read"],
    ["[[1,2],[3]], [[1,0,0,0,0,1]]", "At line 1, column 8: board[1]"],
    [`[[${"1,".repeat(20)}1]], [[1,0,0,0,0,1]]`, "Its answer is 20, but it is too large to draw"],
  ]) {
    await page.locator("#problem").fill(text);
    await page.getByRole("button", { name: "Show it" }).click();
    await page.locator("#remark [lang=en]").getByText(says).waitFor();
    assert.match(await page.locator("#remark").innerText(), /is the earlier one/);
    assert.equal(await page.locator("#lesson.old #skills li").count(), 2);
  }
  await page.locator("#problem").fill("입력값 〉 [[1, 2]], [[1, 0, 0, 0, 1, 0]]");
  await page.getByRole("button", { name: "Show it" }).click();
  await page.locator("#step").getByText("Board: 1 × 2").waitFor();
  assert.equal(await page.locator("#remark").innerText(), "");
  assert.deepEqual(await skills(page), ["[1,0,0,0,1,0]"]);
});
