// A real Chromium on the page at SITE, for the tests and the timings.

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const site = process.env.SITE ?? "";

/** @param {string[]} flags */
export function launch(...flags) {
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: [...quiet, ...flags] });
}

/**
 * @param {Page} page
 * @param {string} language
 * @param {string} source
 */
export async function start(page, language, source) {
  await page.getByLabel(language, { exact: true }).check();
  await page.locator("#code").fill(source);
  await page.locator("#start").click();
}

/**
 * Waits for a check to end, and returns its report, or else its status.
 * @param {Page} page
 */
export async function ending(page) {
  await page.locator("#stop").waitFor({ state: "hidden" });
  const report = page.locator("#report");
  return (await report.isVisible()) ? report.innerText() : page.locator("#status").innerText();
}

/**
 * @param {Page} page
 * @param {string} language
 * @param {string} source
 */
export async function check(page, language, source) {
  await start(page, language, source);
  return ending(page);
}
