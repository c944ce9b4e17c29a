// A board on which a rectangle is chosen: by a drag of a mouse or a pen, or by pressing two of its corners in any way.
// A finger only taps, so that a swipe scrolls.

import { both, make, unseen } from "./dom.ts";
import { drawTable } from "./draw.ts";

const arrows: Record<string, Place | undefined> = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

export class Board {
  readonly #holder: HTMLElement;
  readonly #status: HTMLElement;
  readonly #choose: (from: Place, to: Place) => void;
  readonly #places = new Map<unknown, Place>();
  #shown = "";
  #buttons: HTMLButtonElement[][] = [];
  /** The corner that was pressed first. */
  #first?: Place;
  /** Where a pointer went down. */
  #grabbed?: Place;
  /** The pointer has left that cell, so its release is no click. */
  #hasDragged = false;

  constructor(holder: HTMLElement, status: HTMLElement, choose: (from: Place, to: Place) => void) {
    this.#holder = holder;
    this.#status = status;
    this.#choose = choose;
    holder.addEventListener("pointerdown", ({ button, pointerType, target }) => {
      this.#hasDragged = false;
      if (button === 0 && pointerType !== "touch") this.#grabbed = this.#places.get(target);
    });
    addEventListener("pointermove", (event) => this.#follow(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => (this.#grabbed = undefined));
    holder.addEventListener("click", ({ target, detail }) => {
      const at = this.#places.get(target);
      const endsDrag = this.#hasDragged && detail > 0;
      if (at && !endsDrag) this.#press(at);
    });
    holder.addEventListener("keydown", (event) => this.#move(event));
    addEventListener("keydown", ({ key }) => key === "Escape" && (this.#first || this.#grabbed) && this.cancel());
  }

  show(rows: Cell[][]): void {
    this.cancel();
    if (JSON.stringify(rows) === this.#shown) return; // which keeps the focus where it is
    this.#shown = JSON.stringify(rows);
    this.#places.clear();
    this.#buttons = [];
    this.#holder.replaceChildren(drawTable(rows, ({ text }, at) => {
      const where = unseen(both(`row ${at.row}, column ${at.col}: `, `${at.row}행 ${at.col}열: `));
      const cell = make("button", { type: "button", tabIndex: at.row + at.col === 0 ? 0 : -1 }, where, text.trim());
      this.#places.set(cell, at);
      (this.#buttons[at.row] ??= []).push(cell);
      return make("td", {}, cell);
    }));
  }

  cancel(): void {
    this.#first = this.#grabbed = undefined;
    this.#outline(undefined, undefined);
    this.#status.replaceChildren();
  }

  /** A pointer outside the board is at the nearest cell. */
  #nearest({ clientX, clientY }: PointerEvent): Place {
    const row = this.#buttons.findLastIndex(([cell]) => cell.getBoundingClientRect().top <= clientY);
    const col = this.#buttons[0].findLastIndex((cell) => cell.getBoundingClientRect().left <= clientX);
    return { row: Math.max(row, 0), col: Math.max(col, 0) };
  }

  #follow(event: PointerEvent): void {
    const from = this.#grabbed;
    const at = from ? this.#nearest(event) : this.#places.get(event.target);
    this.#hasDragged ||= from !== undefined && (at?.row !== from.row || at.col !== from.col);
    if (from && this.#hasDragged) this.#outline(from, at); // a drag takes the place of a corner that was pressed before
    else if (this.#first && at) this.#outline(this.#first, at);
  }

  #release(event: PointerEvent): void {
    this.#follow(event);
    const from = this.#grabbed;
    this.#grabbed = undefined;
    if (!from || !this.#hasDragged) return;
    this.cancel();
    this.#choose(from, this.#nearest(event));
  }

  #press(at: Place): void {
    const first = this.#first;
    if (first) {
      this.cancel();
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

  #move(event: KeyboardEvent): void {
    const from = this.#places.get(event.target);
    const step = arrows[event.key];
    if (!from || !step) return;
    event.preventDefault();
    const next = this.#buttons[from.row + step.row]?.[from.col + step.col];
    if (!next) return;
    for (const cell of this.#buttons.flat()) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
    this.#outline(this.#first, this.#places.get(next));
  }

  #outline(from: Place | undefined, to: Place | undefined): void {
    for (const [row, cells] of this.#buttons.entries()) {
      for (const [col, cell] of cells.entries()) {
        const isInside = from && to && (row - from.row) * (row - to.row) <= 0 && (col - from.col) * (col - to.col) <= 0;
        cell.classList.toggle("chosen", Boolean(isInside));
      }
    }
  }
}
