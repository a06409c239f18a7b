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

const REFRESH_DELAY = /^\s*[\d.]+(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?/i;

/** The target in the `content` of a meta refresh, such as `0; url='next.html'`. */
export function refreshReference(content: string): string | undefined {
  const delay = REFRESH_DELAY.exec(content);
  if (delay === null) return undefined;
  const target = content.slice(delay[0].length);
  return /^["']/.test(target) ? target.slice(1).split(target[0], 1)[0] : target;
}
