// The page at SITE in real browsers, for the tests and the timings.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const site = process.env.SITE ?? "";

/** Only a hang takes so long, however busy the machine is. */
export const patience = Number(process.env.PATIENCE ?? 10 * 60_000);

/**
 * What all three engines can do.
 * @typedef {{ evaluate<Argument, Result>(script: (argument: Argument) => Result, argument: Argument): Promise<Awaited<Result>> }} Tab
 * @typedef {{ tab: Tab, close(): Promise<unknown> }} Engine
 */

/** @param {string[]} flags */
export function launchChromium(...flags) {
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: [...quiet, ...flags] });
}

/** @returns {Promise<Engine>} */
export async function openChromium() {
  const browser = await launchChromium();
  const page = await browser.newPage({ locale: "en-US" });
  await page.goto(site);
  return { tab: /** @type {Tab} */ (page), close: () => browser.close() };
}

/** @returns {Promise<Engine>} */
export async function openFirefox() {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, protocolTimeout: patience });
  const page = await browser.newPage();
  await page.goto(site);
  return { tab: /** @type {Tab} */ (page), close: () => browser.close() };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * WebKit's driver speaks plain WebDriver, and its browser needs a display.
 * @returns {Promise<Engine>}
 */
export async function openWebKit() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", process.env.WEBKIT ?? "", `--port=${port}`], { detached: true, stdio: "ignore" });
  /**
   * @param {string} path
   * @param {object} [body]
   */
  async function command(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method: body ? "POST" : "GET", body: JSON.stringify(body) });
    const { value } = /** @type {{ value: any }} */ (await response.json());
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  }
  const close = async () => process.kill(-Number(driver.pid));
  try {
    while (driver.exitCode === null && !(await command("status").catch(() => false))) await sleep(100);
    const { sessionId } = await command("session", { capabilities: { alwaysMatch: { timeouts: { script: patience } } } });
    await command(`session/${sessionId}/url`, { url: site });
    /** @type {Tab["evaluate"]} */
    const evaluate = (script, argument) => command(`session/${sessionId}/execute/sync`, { script: `return (${script})(arguments[0]);`, args: [argument] });
    return { tab: { evaluate }, close };
  } catch (error) {
    await close();
    throw error;
  }
}
