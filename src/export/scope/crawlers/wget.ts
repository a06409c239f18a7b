import { unescape } from "node:querystring";
import { shellQuoted } from "../../../run/wording.js";
import { hostnameOf } from "../../../url/address.js";
import { END, expressionOf, literal, patternsOf } from "../rules.js";
import type { Crawler } from "./crawler.js";

/** What wget escapes when it requests a URL. Unlike a browser, it leaves an apostrophe in a query alone. */
const UNSAFE = /[^!-~]|["<>\\^`{|}]/gu;

/** wget compares a link as its page spells it, before it escapes anything, so an escape must match in both forms. */
function spell(text: string): string {
  return literal(text).replace(/%[0-7][\dA-F]|%[C-F][\dA-F](%[89AB][\dA-F])+/g, (escape) => {
    const character = unescape(escape);
    const isSpelledBothWays = character.search(UNSAFE) === 0 && !/[\p{C}\ufffd]/u.test(character);
    return isSpelledBothWays ? `(${escape}|${literal(character)})` : escape;
  });
}

export const wget: Crawler = {
  keysOf(url) {
    const { host, pathname } = new URL(url);
    const query = /^[^?#]*(\?[^#]*)/.exec(url)?.[1] ?? "";
    return [host + (pathname + query).replace(UNSAFE, encodeURIComponent) + END];
  },
  takesPatterns: true,
  followsScripts: false,
  assetsObey: "all",
  write(seeds, { accept, reject, byType }) {
    const hosts = new Set([...accept, ...(byType?.below ?? []), ...(byType?.directlyIn ?? [])].map(hostnameOf));
    return [
      `wget -r -l inf -p -H --domains=${shellQuoted([...hosts].join(","))}`,
      `--accept-regex ${shellQuoted(expressionOf(patternsOf(accept, spell, byType)))}`,
      ...(reject.length > 0 ? [`--reject-regex ${shellQuoted(expressionOf(patternsOf(reject, spell)))}`] : []),
      ...seeds.map(shellQuoted),
    ].join(" \\\n  ");
  },
};
