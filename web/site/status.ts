// The one line that says what the check is doing.

import { both, find } from "./dom.ts";

const status = find("status", HTMLElement);

export function tell(english: string, korean: string): void {
  const words = both(english, korean);
  if (status.textContent !== words.textContent) status.replaceChildren(words); // or it would be read aloud again
}

export function hush(): void {
  status.replaceChildren();
}
