/** The start of whatever matters to the search: a comment, string, escape, `url(`, `image-set(`, `@import` or bracket. */
const LANDMARK = /\/\*|["'()]|\\[^]|(?<![\w-])url\(\s*|image-set\(|@import|@namespace|[;{}]/gi;
const ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|[ \t\n\r\f])?|\r\n|[\n\r\f]|([^]))/gi;
const MENTIONS_FILE = /url\(|image-set\(|@import/i;

/** The references in CSS as written, less their escapes: `url()`, `@import` and the strings of `image-set()`. */
export function* cssReferences(css: string): Generator<string> {
  if (!MENTIONS_FILE.test(css)) return;
  const landmarks = new RegExp(LANDMARK);
  let rule = "";
  /** Brackets open since `image-set(`. Only strings directly inside it are files: `type("image/avif")` holds none. */
  let imageSetDepth = 0;

  for (let found = landmarks.exec(css); found !== null; found = landmarks.exec(css)) {
    const mark = found[0].toLowerCase();
    const after = landmarks.lastIndex;
    if (mark === "/*") {
      const end = css.indexOf("*/", after);
      landmarks.lastIndex = end < 0 ? css.length : end + 2;
    } else if (mark === '"' || mark === "'") {
      const end = endOf(css, after, mark);
      if (rule === "@import" || imageSetDepth === 1) yield unescape(css.slice(after, end));
      if (rule === "@import") rule = "";
      landmarks.lastIndex = end + 1;
    } else if (mark.startsWith("url(")) {
      const quoted = css[after] === '"' || css[after] === "'";
      const start = quoted ? after + 1 : after;
      const end = endOf(css, start, quoted ? css[after] : ")");
      if (rule !== "@namespace") yield unescape(css.slice(start, end));
      if (quoted && imageSetDepth > 0) imageSetDepth++;
      rule = "";
      landmarks.lastIndex = end + 1;
    } else if (mark === "image-set(" || (mark === "(" && imageSetDepth > 0)) {
      imageSetDepth++;
    } else if (mark === ")") {
      imageSetDepth = Math.max(0, imageSetDepth - 1);
    } else if (mark.startsWith("@")) {
      rule = mark;
    } else if (";{}".includes(mark)) {
      rule = "";
      imageSetDepth = 0;
    }
  }
}

/** Where a string or a bare URL ends. A string that is never closed ends with its line. */
function endOf(css: string, start: number, closer: string): number {
  for (let position = start; position < css.length; position++) {
    const character = css[position];
    if (character === closer || (character === "\n" && closer !== ")")) return position;
    if (character === "\\") position += css.startsWith("\r\n", position + 1) ? 2 : 1;
  }
  return css.length;
}

function unescape(text: string): string {
  return text.replace(ESCAPE, (_, hex: string | undefined, literal: string | undefined) => {
    if (hex === undefined) return literal ?? "";
    const codePoint = parseInt(hex, 16);
    return codePoint === 0 || codePoint > 0x10ffff ? "\uFFFD" : String.fromCodePoint(codePoint);
  });
}
