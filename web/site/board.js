// A board on which a rectangle is chosen: by a drag, or by pressing two of its corners in any way.

import { both, make, unseen } from "./dom.js";
import { drawTable } from "./draw.js";

/** @type {Record<string, Place | undefined>} */
const arrows = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

export class Board {
  #holder;
  #status;
  #choose;
  #shown = "";
  /** @type {Map<unknown, Place>} of each button */
  #places = new Map();
  /** @type {HTMLButtonElement[][]} */
  #buttons = [];
  /** @type {Place | undefined} the corner that was pressed first */
  #first;
  /** @type {Place | undefined} where a pointer went down */
  #grabbed;

  /**
   * @param {HTMLElement} holder
   * @param {HTMLElement} status
   * @param {(from: Place, to: Place) => void} choose
   */
  constructor(holder, status, choose) {
    this.#holder = holder;
    this.#status = status;
    this.#choose = choose;
    holder.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.#grabbed = this.#under(event);
    });
    holder.addEventListener("pointermove", (event) => this.#outline(this.#first ?? this.#grabbed, this.#under(event)));
    addEventListener("pointerup", (event) => this.#release(this.#under(event)));
    addEventListener("pointercancel", () => this.#release(undefined));
    holder.addEventListener("click", ({ target, detail }) => {
      const at = this.#places.get(target);
      const isByPointer = detail > 0; // and so has been seen already
      if (at && !isByPointer) this.#press(at);
    });
    holder.addEventListener("keydown", (event) => this.#move(event));
  }

  /** @param {Cell[][]} rows */
  show(rows) {
    if (JSON.stringify(rows) === this.#shown) return; // which keeps the focus where it is
    this.#shown = JSON.stringify(rows);
    this.#places.clear();
    this.#buttons = [];
    this.#first = undefined;
    this.#holder.replaceChildren(drawTable(rows, ({ text }, at) => {
      const where = unseen(both(`row ${at.row}, column ${at.col}: `, `${at.row}행 ${at.col}열: `));
      const button = make("button", { type: "button", tabIndex: at.row + at.col === 0 ? 0 : -1 }, where, text.trim());
      this.#places.set(button, at);
      (this.#buttons[at.row] ??= []).push(button);
      return make("td", {}, button);
    }));
  }

  /** @param {PointerEvent} event whose target, under a finger, stays where that went down */
  #under({ clientX, clientY }) {
    return this.#places.get(document.elementFromPoint(clientX, clientY));
  }

  /** @param {Place | undefined} at */
  #release(at) {
    const from = this.#grabbed;
    this.#grabbed = undefined;
    if (!from) return;
    if (at && at !== from) this.#first = from;
    if (at) this.#press(at);
    else this.#outline(this.#first, this.#first);
  }

  /** @param {Place} at */
  #press(at) {
    const first = this.#first;
    if (first) {
      this.#cancel();
      this.#choose(first, at);
      return;
    }
    this.#first = at;
    this.#outline(at, at);
    this.#status.replaceChildren(both(
      `One corner is (${at.row},${at.col}). Pick the other, or press Escape.`,
      `한쪽 모서리는 (${at.row},${at.col})입니다. 반대쪽 모서리를 고르거나 Esc로 취소하세요.`,
    ));
  }

  #cancel() {
    this.#first = undefined;
    this.#outline(undefined, undefined);
    this.#status.replaceChildren();
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    if (event.key === "Escape") this.#cancel();
    const from = this.#places.get(event.target);
    const step = arrows[event.key];
    if (!from || !step) return;
    event.preventDefault();
    const next = this.#buttons[from.row + step.row]?.[from.col + step.col];
    if (!next) return;
    for (const button of this.#buttons.flat()) button.tabIndex = button === next ? 0 : -1;
    next.focus();
    this.#outline(this.#first, this.#places.get(next));
  }

  /**
   * @param {Place | undefined} from
   * @param {Place | undefined} to
   */
  #outline(from, to = from) {
    for (const [row, buttons] of this.#buttons.entries()) {
      for (const [col, button] of buttons.entries()) {
        const isInside = from && to && (row - from.row) * (row - to.row) <= 0 && (col - from.col) * (col - to.col) <= 0;
        button.classList.toggle("chosen", Boolean(isInside));
      }
    }
  }
}
