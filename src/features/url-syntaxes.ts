// Finds the URLs in the small languages inside a page: `srcset`, a refresh, and CSS. They come as written.

/** The start of whatever matters to the search: a comment, string, escape, `url(`, `image-set(`, `@import` or bracket. */
const CSS_TOKEN = /\/\*|["'()]|\\[^]|(?<![\w-])url\(\s*|image-set\(|@import|@namespace|[;{}]/gi;
const CSS_ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|[ \t\n\r\f])?|\r\n|[\n\r\f]|([^]))/gi;
const CSS_HAS_URLS = /url\(|image-set\(|@import/i;

const REFRESH_DELAY = /^\s*[\d.]+(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?/i;

/**
 * The URLs of a `srcset`. As in the HTML standard, a URL runs to the next space and so may hold commas, and its
 * descriptors run to the next comma.
 */
export function* srcsetReferences(srcset: string): Generator<string> {
  const candidates = /[^\s,]\S*/g;
  for (let found = candidates.exec(srcset); found !== null; found = candidates.exec(srcset)) {
    let length = found[0].length;
    while (found[0][length - 1] === ",") length--;
    yield found[0].slice(0, length);
    if (length < found[0].length) continue;
    const comma = srcset.indexOf(",", candidates.lastIndex);
    if (comma < 0) return;
    candidates.lastIndex = comma;
  }
}

/** The target in the `content` of a meta refresh, such as `0; url='next.html'`. */
export function refreshReference(content: string): string | undefined {
  const delay = REFRESH_DELAY.exec(content);
  if (delay === null) return undefined;
  const target = content.slice(delay[0].length);
  return /^["']/.test(target) ? target.slice(1).split(target[0], 1)[0] : target;
}

/** The references in CSS as written, less their escapes: `url()`, `@import` and the strings of `image-set()`. */
export function* cssReferences(css: string): Generator<string> {
  if (!CSS_HAS_URLS.test(css)) return;
  const tokens = new RegExp(CSS_TOKEN);
  let rule = "";
  /** Brackets open since `image-set(`. Only strings directly inside it are files: `type("image/avif")` holds none. */
  let imageSetDepth = 0;

  for (let found = tokens.exec(css); found !== null; found = tokens.exec(css)) {
    const token = found[0].toLowerCase();
    const after = tokens.lastIndex;
    if (token === "/*") {
      const end = css.indexOf("*/", after);
      tokens.lastIndex = end < 0 ? css.length : end + 2;
    } else if (token === '"' || token === "'") {
      const end = endOfCssValue(css, after, token);
      if (rule === "@import" || imageSetDepth === 1) yield unescapeCss(css.slice(after, end));
      if (rule === "@import") rule = "";
      tokens.lastIndex = end + 1;
    } else if (token.startsWith("url(")) {
      const quoted = css[after] === '"' || css[after] === "'";
      const start = quoted ? after + 1 : after;
      const end = endOfCssValue(css, start, quoted ? css[after] : ")");
      if (rule !== "@namespace") yield unescapeCss(css.slice(start, end));
      if (quoted && imageSetDepth > 0) imageSetDepth++;
      rule = "";
      tokens.lastIndex = end + 1;
    } else if (token === "image-set(" || (token === "(" && imageSetDepth > 0)) {
      imageSetDepth++;
    } else if (token === ")") {
      imageSetDepth = Math.max(0, imageSetDepth - 1);
    } else if (token.startsWith("@")) {
      rule = token;
    } else if (";{}".includes(token)) {
      rule = "";
      imageSetDepth = 0;
    }
  }
}

/** Where a string or a bare URL ends. A string that is never closed ends with its line. */
function endOfCssValue(css: string, start: number, closer: string): number {
  for (let position = start; position < css.length; position++) {
    const character = css[position];
    if (character === closer || (character === "\n" && closer !== ")")) return position;
    if (character === "\\") position += css.startsWith("\r\n", position + 1) ? 2 : 1;
  }
  return css.length;
}

function unescapeCss(text: string): string {
  return text.replace(CSS_ESCAPE, (_, hex: string | undefined, literal: string | undefined) => {
    if (hex === undefined) return literal ?? "";
    const codePoint = parseInt(hex, 16);
    return codePoint === 0 || codePoint > 0x10ffff ? "\uFFFD" : String.fromCodePoint(codePoint);
  });
}
