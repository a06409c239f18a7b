import normalizeUrl, { type Options } from "normalize-url";
import { END, expressionOf, literal, patternsOf } from "../rules.js";
import type { Crawler } from "./crawler.js";

/**
 * Browsertrix 1.14 matches a URL after this version of normalize-url has rewritten it, with these of its steps off.
 * What remains decodes escapes, joins slashes, drops `utm_` parameters and sorts the others.
 */
const STEPS_OFF: Options = { stripWWW: false, removeTrailingSlash: false, removeSingleSlash: false };

function quote(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** Where normalize-url fails, Browsertrix matches the URL as it is. */
function normalised(url: URL): URL {
  try {
    return new URL(normalizeUrl(url.href, STEPS_OFF));
  } catch {
    return url;
  }
}

/** Whether a `^` in a path is escaped depends on the version of Node that the crawler runs on. */
function spell(text: string): string {
  return text.split("^").map(literal).join("(\\^|%5E)");
}

export const browsertrix: Crawler = {
  keysOf(url) {
    const { host, pathname, search } = normalised(new URL(url));
    return [host + (pathname + search).replaceAll("%5E", "^") + END];
  },
  takesPatterns: true,
  followsScripts: true,
  assetsObey: "none",
  write(seeds, { accept, reject, byType }) {
    const [include, exclude] = [patternsOf(accept, spell, byType), patternsOf(reject, spell)];
    // The first seed has the lists, and the others refer to them by YAML aliases.
    const list = (name: string, patterns: readonly string[], isFirst: boolean): string[] => {
      if (patterns.length === 0) return [];
      if (!isFirst) return [`    ${name}: *${name}`];
      const anchor = seeds.length > 1 ? ` &${name}` : "";
      return [`    ${name}:${anchor}`, ...patterns.map((each) => `      - ${quote(expressionOf([each]))}`)];
    };
    const entries = seeds.flatMap((seed, index) => [
      `  - url: ${quote(seed)}`,
      "    scopeType: custom",
      ...list("include", include, index === 0),
      ...list("exclude", exclude, index === 0),
    ]);
    return ["seeds:", ...entries].join("\n");
  },
};
