// What the learner has typed, kept in this browser. Where storage is refused or full, the page works without it.

const prefix = "rectsum.";

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(prefix + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function keep(name, text) {
  try {
    localStorage.setItem(prefix + name, text);
  } catch {
    // It stays in its box.
  }
}
