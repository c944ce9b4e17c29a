// Prints what the page takes. The arguments are wrong solutions.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { check, ending, launch, site, start } from "./browser.js";
import { counting, endless } from "./solutions.js";

const browser = await launch();
const page = await browser.newPage();

/** @type {Map<string, Promise<Buffer>>} */
const fetched = new Map();
page.context().on("request", (request) => {
  const url = request.url();
  if (url.startsWith(site)) fetched.set(url, fetch(url).then(async (response) => Buffer.from(await response.arrayBuffer())));
});

async function megabytesSoFar() {
  const sizes = (await Promise.all(fetched.values())).map((body) => gzipSync(body).length);
  return `${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB gzipped`;
}

/** @param {() => Promise<unknown>} work */
async function timeOf(work) {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started);
}

/** Returns the longest wait of the page's own thread since the last call. */
function longestPause() {
  return page.evaluate(() => {
    /** @type {{ longest: number, last: number }} */
    const clock = Reflect.get(globalThis, "clock") ?? { longest: 0, last: 0 };
    if (clock.last === 0) {
      Reflect.set(globalThis, "clock", clock);
      clock.last = performance.now();
      setInterval(() => {
        clock.longest = Math.max(clock.longest, performance.now() - clock.last);
        clock.last = performance.now();
      }, 10);
    }
    const { longest } = clock;
    clock.longest = 0;
    return Math.round(longest);
  });
}

await page.goto(site);
for (const [language, extension] of /** @type {const} */ ([["JavaScript", ".js"], ["Python", ".py"]])) {
  const first = await timeOf(() => check(page, language, counting[language](">= 0")));
  console.log(`${language}: the first report takes ${first} ms, by when the page has fetched ${await megabytesSoFar()}`);

  const times = [];
  for (const file of process.argv.slice(2).filter((name) => name.endsWith(extension))) {
    await page.locator("#code").fill(readFileSync(file, "utf8"));
    times.push(await timeOf(() => page.locator("#start").click().then(() => ending(page))));
  }
  times.sort((a, b) => a - b);
  console.log(`  ${times.length} wrong solutions: a median of ${times[times.length >> 1]} ms, and at most ${times.at(-1)} ms`);

  const right = readFileSync(new URL(`../tutor/right/solution${extension}`, import.meta.url), "utf8");
  await longestPause();
  const whole = await timeOf(() => check(page, language, right));
  console.log(`  a right one: ${whole} ms, with the page never still for over ${await longestPause()} ms`);

  for (const [what, source] of [["the largest problems", right], ["an endless loop", endless[language]]]) {
    await start(page, language, source);
    await page.locator("#status").getByText("Running").waitFor();
    await page.waitForTimeout(700);
    console.log(`  Stop during ${what}: ${await timeOf(() => page.locator("#stop").click().then(() => ending(page)))} ms`);
  }
}
await browser.close();
