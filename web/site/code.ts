// The code that is to be checked, its language, and the ways in which it gets there.

import { find, radios } from "./dom.ts";
import { saveDraft, shelve, startDrafts } from "./drafts.ts";
import { Editor } from "./editor.ts";
import { isExample, wrongSolutions } from "./examples.ts";
import { declaresSolution, isRun, languageOf, languageOfFile, whereToJudge } from "./languages.ts";
import { tell } from "./status.ts";

const choice = radios(find("check-form", HTMLFormElement), "language");

export let editor: Editor;
let onChange: () => void;
let latest: Submission;

export const areSame = (a: Submission, b: Submission): boolean => a.source === b.source && a.language === b.language;

export function submission(): Submission {
  return { language: choice.value as Language, source: editor.source };
}

function changed(): void {
  if (areSame(latest, submission())) return;
  latest = submission();
  saveDraft(latest);
  onChange();
}

function choose(language: Language): void {
  choice.value = language;
  editor.colourAs(language);
  changed();
}

export function replaceWith(next: Submission): void {
  if (editor.source !== next.source) shelve(submission());
  choice.value = next.language; // first, as the change of the code saves the draft
  editor.replace(next.source);
  choose(next.language);
}

export function showExample(): void {
  const { language } = submission();
  replaceWith({ language, source: wrongSolutions[language] });
}

/** Chooses the language that the code is in. If the page does not run that language, it says so and returns false. */
export function settleLanguage(): boolean {
  const name = languageOf(submission());
  if (!isRun(name)) tell(...whereToJudge(name));
  else if (name !== choice.value) choose(name);
  return isRun(name);
}

/** A whole solution takes the place of the example, wherever the cursor is. */
function onPaste(text: string): boolean {
  const replacesAll = editor.isAllSelected || (isExample(editor.source) && declaresSolution(text));
  if (!replacesAll || text === "") return false;
  replaceWith({ language: submission().language, source: text });
  settleLanguage();
  return true;
}

function openFile(file: File | undefined): void {
  const mostBytes = 1 << 20;
  if (!file) return;
  const { name, size } = file;
  const language = languageOfFile(name);
  if (language && !isRun(language)) return tell(...whereToJudge(language));
  const shown = name.replaceAll("`", "'");
  if (!isRun(language) || size > mostBytes) {
    return tell(
      `${shown} is no file of Python, Java, C++ or JavaScript of up to 1 MiB.`,
      `${shown}: 1 MiB 이하의 Python, Java, C++, JavaScript 파일이 아닙니다.`,
    );
  }
  const reader = new FileReader(); // which, unlike file.text(), goes by a byte-order mark
  reader.addEventListener("load", () => {
    replaceWith({ language, source: String(reader.result) });
    tell(`${shown} is in the editor.`, `${shown} 파일을 열었습니다.`);
  });
  reader.addEventListener("error", () => tell(`${shown} cannot be read.`, `${shown} 파일을 읽을 수 없습니다.`));
  reader.readAsText(file);
}

function acceptFiles(): void {
  const picker = find("file", HTMLInputElement);
  find("open", HTMLButtonElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    openFile(picker.files?.[0]);
    picker.value = ""; // so that the same file can be chosen again
  });
  // Anywhere on the page, as the browser would otherwise leave it for the file.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    location.hash = "check";
    openFile(event.dataTransfer.files[0]);
  });
}

export function startCode(listeners: { onChange(): void; onRun(): void }): void {
  onChange = listeners.onChange;
  const draft = startDrafts(replaceWith) ?? { language: "Python", source: wrongSolutions.Python };
  choice.value = draft.language;
  latest = draft;
  editor = new Editor(find("code", HTMLElement), draft, {
    onPaste,
    onRun: listeners.onRun,
    onChange(isPaste) {
      changed();
      if (isPaste) settleLanguage();
    },
  });
  for (const radio of choice) {
    radio.addEventListener("change", () => (isExample(editor.source) ? showExample() : choose(submission().language)));
  }
  acceptFiles();
}
