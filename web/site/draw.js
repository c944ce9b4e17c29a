// Draws what the tutor says.

import { both, make, unseen } from "./dom.js";

/** @param {Pages} pages */
export function drawPages(pages) {
  return Object.entries(pages).map(([lang, blocks]) => make("div", { lang }, ...blocks.map(drawBlock)));
}

/** @param {Block} block */
function drawBlock({ level, text = "", quote, tables }) {
  if (level) return make(level === 1 ? "h3" : "h4", {}, text);
  if (quote) return make("pre", {}, quote.join("\n"));
  if (tables) {
    const drawn = tables.map(({ rows, caption }) => make("div", { className: "scrolls" }, drawTable(rows, drawCell, caption)));
    return make("div", { className: "beside" }, ...drawn);
  }
  const pieces = text.split("`").map((piece, i) => (i % 2 === 1 ? make("code", {}, piece) : piece));
  return make("p", {}, ...pieces);
}

/** @param {Cell} cell */
function drawCell({ text, tint }) {
  const drawn = make("td", { className: tint ?? "" }, text.trim());
  if (tint === "marked") drawn.append(unseen(both(" marked", " 표시됨"))); // brackets are seldom read aloud
  return drawn;
}

/**
 * @param {Cell[][]} rows the first, and the first cell of each, are headers
 * @param {(cell: Cell, at: Place) => HTMLTableCellElement} draw
 * @param {string} [caption]
 */
export function drawTable([names, ...rows], draw, caption) {
  const head = make("tr", {}, ...names.map(({ text }) => make("th", { scope: "col" }, text.trim())));
  const body = rows.map(([name, ...cells], row) =>
    make("tr", {}, make("th", { scope: "row" }, name.text), ...cells.map((cell, col) => draw(cell, { row, col }))),
  );
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  if (caption) table.createCaption().textContent = caption;
  return table;
}

/**
 * The three fields of the judge's box for a test case.
 * @param {Case} problem
 */
export function drawCase({ board, skill, answer }) {
  const fields = Object.entries({ board, skill, return: String(answer) });
  return make("div", { className: "case" }, ...fields.flatMap(([name, text]) => drawField(name, text)));
}

/**
 * @param {string} name
 * @param {string} text
 */
function drawField(name, text) {
  const shownFor = 1500;
  const code = make("code", {}, text);
  const label = () => [both("Copy", "복사"), unseen(` ${name}`)];
  const button = make("button", { type: "button", className: "small", ariaLive: "polite" }, ...label());
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.replaceChildren(both("Copied", "복사됨"));
    } catch {
      getSelection()?.selectAllChildren(code);
      button.replaceChildren("Ctrl+C");
    }
    setTimeout(() => button.replaceChildren(...label()), shownFor);
  });
  return [make("span", {}, name), code, button];
}
