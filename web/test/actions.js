// What a learner does on the page. Each script runs inside the page, so every engine can do it.

/** @typedef {import("./browser.js").Tab} Tab */

/**
 * Selects all the code, and pastes over it.
 * @param {Tab} tab
 * @param {string} source
 */
export function paste(tab, source) {
  return tab.evaluate((text) => {
    const content = /** @type {HTMLElement} */ (document.querySelector(".cm-content"));
    content.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: !/Mac/.test(navigator.platform), metaKey: /Mac/.test(navigator.platform), bubbles: true }));
    const event = new Event("paste", { bubbles: true, cancelable: true });
    content.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
  }, source);
}

/**
 * @param {Tab} tab
 * @param {string} selector
 */
export function press(tab, selector) {
  return tab.evaluate((wanted) => /** @type {HTMLElement} */ (document.querySelector(wanted)).click(), selector);
}

/** @param {Tab} tab */
export function draft(tab) {
  return tab.evaluate((name) => localStorage.getItem(name), "rectsum.code");
}

/**
 * Presses a button if one is named, and waits for the check to end. The text is its report, or else its status.
 * @param {Tab} tab
 * @param {string} [button]
 */
export function ending(tab, button = "") {
  return tab.evaluate(async (id) => {
    const [report, stop, status] = ["report", "stop", "status"].map((name) => /** @type {HTMLElement} */ (document.getElementById(name)));
    const started = performance.now();
    let toVerdict = 0;
    document.getElementById(id)?.click();
    while (!stop.hidden) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      if (toVerdict === 0 && !report.hidden) toVerdict = performance.now() - started;
    }
    const { verdict, mistakes, fix } = report.hidden ? /** @type {DOMStringMap} */ ({}) : report.dataset;
    return { text: (report.hidden ? status : report).innerText, verdict, mistakes, fix, toVerdict, toEnd: performance.now() - started };
  }, button);
}

/**
 * @param {Tab} tab
 * @param {string} language
 * @param {string} source
 */
export async function enter(tab, language, source) {
  await press(tab, `[name=language][value="${language}"]`);
  await paste(tab, source);
}

/**
 * @param {Tab} tab
 * @param {string} language
 * @param {string} source
 */
export async function check(tab, language, source) {
  await enter(tab, language, source);
  return ending(tab, "start");
}

/** @param {string} path */
export function languageOfFile(path) {
  return { py: "Python", js: "JavaScript", java: "Java", cpp: "C++" }[path.split(".").at(-1) ?? ""] ?? "";
}
