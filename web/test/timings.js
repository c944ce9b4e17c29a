// Prints what the page takes. The arguments are wrong solutions.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { check, ending, enter, languageOfFile, press } from "./actions.js";
import { launchChromium, site } from "./browser.js";
import { counting, endless } from "./solutions.js";

const browser = await launchChromium();
const page = /** @type {import("./session.js").Page} */ (await browser.newPage());

/** @type {Set<string>} */
const fetched = new Set();
const counted = new Set();
page.context().on("request", (request) => fetched.add(request.url()));

async function fetchedSince() {
  let bytes = 0;
  for (const url of [...fetched].filter((each) => each.startsWith(site) && !counted.has(each))) {
    counted.add(url);
    const body = await (await fetch(url)).arrayBuffer();
    bytes += Math.min(body.byteLength, gzipSync(body).length);
  }
  return `${Math.round(bytes / 1000)} KB gzipped`;
}

/** @param {number[]} times */
function spread(times) {
  const sorted = times.map(Math.round).toSorted((a, b) => a - b);
  return `a median of ${sorted[sorted.length >> 1]} ms, and at most ${sorted.at(-1)} ms`;
}

/**
 * @param {string} language
 * @param {string} source
 * @param {string} status
 */
async function stopTime(language, source, status) {
  await enter(page, language, source);
  await press(page, "#start");
  await page.locator("#status").getByText(new RegExp(`${status}|Done`)).waitFor();
  await page.waitForTimeout(200);
  const started = performance.now();
  await ending(page, "stop");
  return `${Math.round(performance.now() - started)} ms`;
}

await page.goto(site, { waitUntil: "networkidle" });
console.log(`before a language is needed: ${await fetchedSince()}`);
for (const language of Object.keys(counting)) {
  const first = await check(page, language, counting[language](">= 0"));
  console.log(`${language}: adds ${await fetchedSince()}, and the first verdict takes ${Math.round(first.toVerdict)} ms`);

  const ended = [];
  for (const file of process.argv.slice(2).filter((name) => languageOfFile(name) === language)) {
    ended.push(await check(page, language, readFileSync(file, "utf8")));
  }
  const mended = ended.filter(({ fix }) => fix);
  console.log(`  the verdicts of ${ended.length} wrong solutions: ${spread(ended.map(({ toVerdict, toEnd }) => toVerdict || toEnd))}`);
  console.log(`  the lines of ${mended.length}: ${spread(mended.map(({ toEnd }) => toEnd))}`);

  await ending(page, "example");
  await press(page, "#reveal");
  console.log(`  a right solution, with the largest problems: ${Math.round((await ending(page, "apply")).toEnd)} ms`);
  console.log(`  Stop during a search: ${await stopTime(language, counting[language]("% 7 == 3"), "Trying small changes")}`);
  console.log(`  Stop during an endless loop: ${await stopTime(language, endless[language], "Running")}`);
}
await browser.close();
