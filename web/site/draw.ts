// Draws what the tutor says.

import { both, button, make, unseen, withCode } from "./dom.ts";

export function drawPages(pages: Pages): HTMLElement[] {
  return Object.entries(pages).map(([lang, blocks]) => make("div", { lang }, ...blocks.map(drawBlock)));
}

function drawBlock({ level, text = "", quote, tables }: Block): HTMLElement {
  if (level) return make(level === 1 ? "h3" : "h4", {}, text);
  if (quote) return make("pre", {}, ...quote.map(drawQuoted));
  if (tables) {
    const drawn = tables.map(({ rows, caption }) => make("div", { className: "scrolls" }, drawTable(rows, drawCell, caption)));
    return make("div", { className: "beside" }, ...drawn);
  }
  return make("p", {}, ...withCode(text));
}

/** The lines of a change start with a sign and two spaces. */
function drawQuoted(line: string): Node | string {
  if (line.startsWith("-  ")) return make("del", {}, `${line}\n`);
  return line.startsWith("+  ") ? make("ins", {}, `${line}\n`) : `${line}\n`;
}

function drawCell({ text, tint }: Cell): HTMLTableCellElement {
  const drawn = make("td", { className: tint ?? "" }, text);
  if (tint === "marked") drawn.append(unseen(both(" marked", " 표시됨")));
  return drawn;
}

/** The first row, and the first cell of each other row, are headers. */
export function drawTable([names, ...rows]: Cell[][], draw: (cell: Cell, at: Place) => HTMLTableCellElement, caption?: string): HTMLTableElement {
  const head = make("tr", {}, ...names.map(({ text }) => make("th", { scope: "col" }, text.trim())));
  const body = rows.map(([name, ...cells], row) =>
    make("tr", {}, make("th", { scope: "row" }, name.text), ...cells.map((cell, col) => draw(cell, { row, col }))),
  );
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  if (caption) table.createCaption().textContent = caption;
  return table;
}

/** The three fields of the judge's box for a test case. */
export function drawCase({ board, skill, answer }: Case): HTMLElement {
  const fields = Object.entries({ board, skill, return: String(answer) });
  return make("div", { className: "case" }, ...fields.flatMap(([name, text]) => drawField(name, text)));
}

function drawField(name: string, text: string): HTMLElement[] {
  const shownFor = 1500;
  const code = make("code", {}, text);
  const label = () => [both("Copy", "복사"), unseen(` ${name}`)];
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      copying.replaceChildren(both("Copied", "복사됨"));
    } catch {
      getSelection()?.selectAllChildren(code);
      copying.replaceChildren("Ctrl+C");
    }
    setTimeout(() => copying.replaceChildren(...label()), shownFor);
  }
  const copying = button({ className: "small", ariaLive: "polite" }, copy, ...label());
  return [make("span", {}, name), code, copying];
}
