/** Closes every key where a crawler's rules can match the end of a URL. No URL holds it, and it sorts first. */
export const END = "\0";

/** In a rule, stands for any text. */
export const ANYTHING = "\x01";

/**
 * A key is a URL as one crawler compares it, without the scheme, and a rule is the start of some keys.
 * In all three crawlers a reject wins over every accept.
 */
export interface Rules {
  readonly accept: readonly string[];
  readonly reject: readonly string[];
}

/** Text as a regular expression that means the same in JavaScript and in POSIX's extended syntax. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function patternOf(rule: string): string {
  return literal(rule)
    .replace(`/${END}`, () => "/(index\\.html?)?$")
    .replace(END, "$")
    .replace(ANYTHING, ".*");
}

/** One expression for the URLs that any of the rules matches. */
export function unionOf(rules: readonly string[]): string {
  const patterns = rules.map(patternOf);
  return `^https?://${patterns.length === 1 ? patterns[0] : `(${patterns.join("|")})`}`;
}

/** Tests a key with the very expressions that the crawler is given. */
export function regexTest(rules: readonly string[]): (key: string) => boolean {
  const expression = new RegExp(unionOf(rules));
  return (key) => rules.length > 0 && expression.test(`http://${key.replace(END, "")}`);
}
