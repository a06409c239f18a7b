// Scope rules: their form, how they match, and how they are written as regular expressions.
import { firstWhere } from "../../run/collections.js";
import { folderOf } from "../../url/address.js";
import { extensionOf } from "./file-names.js";

/** Rules for pages, and again for files, for each seed. Past this, fewer and wider rules are chosen where any exist. */
export const MAX_RULES = 12;

/** Folders, words and parameters in a rule. URLs that differ only after that many are admitted together. */
export const MAX_RULE_PARTS = 40;

/** Closes every key where a crawler's rules can match the end of a URL. No URL holds it, and it sorts first. */
export const END = "\0";

/**
 * A key is a URL as one crawler compares it, without the scheme, and a rule is the start of some keys.
 * In all three crawlers a reject wins over every accept.
 */
export interface ScopeRules {
  readonly accept: readonly string[];
  readonly reject: readonly string[];
  readonly byType?: TypeRules;
}

/** Accepts that hold only for names with certain extensions, and so admit the files of a folder but not its pages. */
export interface TypeRules {
  readonly extensions: readonly string[];
  /** Prefixes, for files at any depth. */
  readonly below: readonly string[];
  /** Folders, for the files directly in them. */
  readonly directlyIn: readonly string[];
}

/** Whether any of the rules matches a key. */
export function ruleTest(rules: readonly string[], byType?: TypeRules): (key: string) => boolean {
  const [ruleFor, prefixOf] = [ruleFinder(rules), prefixFinder(byType?.below ?? [])];
  const [extensions, folders] = [new Set(byType?.extensions), new Set(byType?.directlyIn)];
  return (key) =>
    ruleFor(key) !== undefined ||
    (extensions.has(extensionOf(key)) && (folders.has(folderOf(key)) || prefixOf(key) !== undefined));
}

/** The rule that matches a key, if any does. One for a folder's own address also matches its index file. */
export function ruleFinder(rules: readonly string[]): (key: string) => string | undefined {
  const find = prefixFinder(rules);
  return (key) => find(key) ?? (key.endsWith(END) ? find(key.replace(/\/index\.html?.$/, `/${END}`)) : undefined);
}

/** Sorted, and without those that start with another: `a/` makes `a/b/` needless. */
export function shortestOf(prefixes: Iterable<string>): string[] {
  const kept: string[] = [];
  for (const prefix of [...prefixes].sort()) {
    if (kept.length === 0 || !prefix.startsWith(kept[kept.length - 1])) kept.push(prefix);
  }
  return kept;
}

/** Finds the shortest of the prefixes that a key starts with. */
export function prefixFinder(prefixes: Iterable<string>): (key: string) => string | undefined {
  const sorted = shortestOf(prefixes);
  return (key) => {
    const after = firstWhere(0, sorted.length, (at) => sorted[at] > key);
    return after > 0 && key.startsWith(sorted[after - 1]) ? sorted[after - 1] : undefined;
  };
}

/** Counts the different keys that start with a prefix. */
export function keyCounter(keys: Iterable<string>): (prefix: string) => number {
  const sorted = [...new Set(keys)].sort();
  return (prefix) => {
    const first = firstWhere(0, sorted.length, (at) => sorted[at] >= prefix);
    return firstWhere(first, sorted.length, (at) => !sorted[at].startsWith(prefix)) - first;
  };
}

/** Turns some text of a URL into a pattern for all the ways in which one crawler may see it. */
export type PatternOfText = (text: string) => string;

/**
 * A pattern for each rule, and one for all the rules by type. None has the scheme. They mean the same in JavaScript and
 * in POSIX's extended syntax.
 */
export function patternsOf(rules: readonly string[], spell: PatternOfText, byType?: TypeRules): string[] {
  const patterns = rules.map((rule) =>
    rule.endsWith(END)
      ? spell(rule.slice(0, -1)) + (rule.endsWith(`/${END}`) ? "(index\\.html?)?$" : "$")
      : spell(rule),
  );
  if (!byType) return patterns;
  const starts = [
    ...byType.below.map((prefix) => `${spell(prefix)}[^?]*`),
    ...byType.directlyIn.map((folder) => `${spell(folder)}[^/?]*`),
  ];
  return [...patterns, `${anyOf(starts)}\\.(${byType.extensions.join("|")})(\\?|$)`];
}

export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The expression for the URLs that any of the patterns matches. */
export function expressionOf(patterns: readonly string[]): string {
  return `^https?://${anyOf(patterns)}`;
}

function anyOf(patterns: readonly string[]): string {
  return patterns.length === 1 ? patterns[0] : `(${patterns.join("|")})`;
}
