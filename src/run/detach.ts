/** V8 copies a shorter substring. A longer one is a view that keeps the whole of its parent alive. */
const SHORTEST_VIEW = 13;

/**
 * The same text in storage of its own, so that keeping it does not keep the page that it was cut from. `join` writes
 * a flat string, where `+` would only point at its parts.
 */
export function detach(text: string): string {
  return text.length < SHORTEST_VIEW ? text : [text[0], text.slice(1)].join("");
}
