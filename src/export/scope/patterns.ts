// Rules as regular expressions that mean the same in JavaScript and in POSIX's extended syntax.
import { END, type TypeRules } from "./rules.js";

/** Turns some text of a URL into a pattern for all the ways in which one crawler may see it. */
export type Spelling = (text: string) => string;

export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** A pattern for each rule, and one for all the rules by type. None has the scheme. */
export function patternsOf(rules: readonly string[], spell: Spelling, byType?: TypeRules): string[] {
  const patterns = rules.map((rule) =>
    rule.endsWith(END)
      ? spell(rule.slice(0, -1)) + (rule.endsWith(`/${END}`) ? "(index\\.html?)?$" : "$")
      : spell(rule),
  );
  if (!byType) return patterns;
  const places = [
    ...byType.below.map((prefix) => `${spell(prefix)}[^?]*`),
    ...byType.directlyIn.map((folder) => `${spell(folder)}[^/?]*`),
  ];
  return [...patterns, `${anyOf(places)}\\.(${byType.extensions.join("|")})(\\?|$)`];
}

/** The expression for the URLs that any of the patterns matches. */
export function expressionOf(patterns: readonly string[]): string {
  return `^https?://${anyOf(patterns)}`;
}

function anyOf(patterns: readonly string[]): string {
  return patterns.length === 1 ? patterns[0] : `(${patterns.join("|")})`;
}
