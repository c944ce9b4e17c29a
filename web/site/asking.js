// The tutor of the second and third views, whose questions are all quick.

import { both, find } from "./dom.js";
import { Tutor } from "./tutor.js";

const tutor = new Tutor();
const trouble = find("trouble", HTMLElement);

/**
 * Returns undefined, and says so, if there is no answer.
 * @param {"quiz" | "diagnose" | "explain"} name
 * @param {unknown} request
 */
export async function ask(name, request) {
  try {
    const answer = await tutor.ask(name, request);
    trouble.hidden = true;
    return answer;
  } catch {
    tutor.stop();
    trouble.hidden = false;
    trouble.replaceChildren(both(
      "Part of the page could not be loaded. Check your connection, and try again.",
      "페이지의 일부를 불러오지 못했습니다. 인터넷 연결을 확인하고 다시 해 보세요.",
    ));
  }
}
