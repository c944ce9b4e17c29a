// What the learner has typed, kept in this browser. Where storage is refused or full, it is kept until the tab is closed.

const prefix = "rectsum.";
const unsaved = new Map<string, string>();

export function recall(name: string): string | null {
  try {
    return unsaved.get(name) ?? localStorage.getItem(prefix + name);
  } catch {
    return null;
  }
}

export function keep(name: string, text: string): void {
  try {
    localStorage.setItem(prefix + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}
