// Gives each test a new visitor in Chromium, and holds every test to two things: no request leaves the site, and no script fails.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium, patience, site } from "./browser.js";

/** @typedef {import("playwright-core").Page & import("./browser.js").Tab} Page */

const browser = await launchChromium("--js-flags=--max-old-space-size=512"); // so that memory runs out before time does
after(() => browser.close());

/**
 * @param {string} name
 * @param {(page: Page, requests: string[]) => Promise<void>} steps
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function visit(name, steps, options) {
  test(name, async () => {
    const context = await browser.newContext({ locale: "en-US", permissions: ["clipboard-read", "clipboard-write"], ...options });
    context.setDefaultTimeout(patience);
    /** @type {string[]} */
    const requests = [];
    /** @type {Error[]} */
    const errors = [];
    context.on("request", (request) => requests.push(request.url()));
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error));
    try {
      await page.goto(site);
      await steps(/** @type {Page} */ (page), requests);
    } finally {
      await context.close();
    }
    assert.deepEqual(requests.filter((url) => !url.startsWith(site) && !url.startsWith("blob:")), []);
    assert.deepEqual(errors, []);
  });
}
