import { folderOf } from "../../url/folders.js";
import { extensionOf } from "./file-types.js";
import { prefixFinder } from "./prefixes.js";

/** Closes every key where a crawler's rules can match the end of a URL. No URL holds it, and it sorts first. */
export const END = "\0";

/**
 * A key is a URL as one crawler compares it, without the scheme, and a rule is the start of some keys.
 * In all three crawlers a reject wins over every accept.
 */
export interface Rules {
  readonly accept: readonly string[];
  readonly reject: readonly string[];
  readonly byType?: TypeRules;
}

/** Accepts that hold only for names with certain extensions, and so admit the files of a place but not its pages. */
export interface TypeRules {
  readonly extensions: readonly string[];
  /** Prefixes, for files at any depth. */
  readonly below: readonly string[];
  /** Folders, for the files directly in them. */
  readonly directlyIn: readonly string[];
}

/** The rule that matches a key, if any does. One for a folder's own address also matches its index file. */
export function ruleFinder(rules: readonly string[]): (key: string) => string | undefined {
  const find = prefixFinder(rules);
  return (key) => find(key) ?? (key.endsWith(END) ? find(key.replace(/\/index\.html?.$/, `/${END}`)) : undefined);
}

export function matcherOf(rules: readonly string[], byType?: TypeRules): (key: string) => boolean {
  const [ruleFor, prefixOf] = [ruleFinder(rules), prefixFinder(byType?.below ?? [])];
  const [extensions, folders] = [new Set(byType?.extensions), new Set(byType?.directlyIn)];
  return (key) =>
    ruleFor(key) !== undefined ||
    (extensions.has(extensionOf(key)) && (folders.has(folderOf(key)) || prefixOf(key) !== undefined));
}
