// Words an error of a JavaScript solution. This needs nothing of Node, so the page uses it too.

// d[-1] is undefined and no error, so the error of d[-1][0] does not say which index was bad.
// This keeps where the latest such read was.
/** @type {Error | undefined} */
let negativeRead;
Object.defineProperty(Array.prototype, -1, {
  configurable: true,
  get() {
    negativeRead = new Error();
    return undefined;
  },
  set(value) {
    Object.defineProperty(this, -1, { value, writable: true, enumerable: true, configurable: true });
  },
});

/**
 * Returns the error with the calls that lie in the solution.
 * @param {any} error
 * @param {string} source
 * @param {string} path by which traces know the source
 */
exports.describe = (error, source, path) => {
  const isShown = (/** @type {string} */ line) => !/^\s+at |@/.test(line) || line.includes(path);
  const stack = String(error?.stack ?? error);
  const whole = stack.includes(error?.message ?? "") ? stack : `${error}\n${stack}`; // only V8 puts the message there
  const shown = whole.split("\n").filter((line, i) => i === 0 || isShown(line));
  return shown.slice(0, 12).join("\n").replaceAll("rectsumJudge.", "") + blameIndex(error, source, path);
};

/**
 * @param {any} error
 * @param {string} path
 */
function placeOf(error, path) {
  const frame = String(error?.stack).split("\n").find((line) => /^\s+at /.test(line) && line.includes(path));
  return frame?.match(/:(\d+):(\d+)\)?$/)?.slice(1).map(Number) ?? [];
}

/**
 * @param {unknown} error
 * @param {string} source
 * @param {string} path
 */
function blameIndex(error, source, path) {
  const [line, start] = placeOf(negativeRead, path);
  const [errorLine, end] = placeOf(error, path);
  const between = source.split("\n")[line - 1]?.slice(start - 1, end - 1);
  return line && line === errorLine && /^\[[^\]]*\]$/.test(between) ? `\n${between} is the index -1` : "";
}
