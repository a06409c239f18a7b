import { END, regexTest, unionOf } from "../rules.js";
import type { Crawler } from "./crawler.js";

/** What wget escapes before it compares a URL. Unlike a browser, it leaves an apostrophe in a query alone. */
const UNSAFE = /[^!-~]|["<>\\^`{|}]/gu;

/** For a POSIX shell. */
function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

function hostOf(rule: string): string {
  return new URL(`http://${rule.split("/", 1)[0]}`).hostname.replace(/^\[|\]$/g, "");
}

export const wget: Crawler = {
  keyOf(url) {
    const { host, pathname } = new URL(url);
    const query = /^[^?#]*(\?[^#]*)/.exec(url)?.[1] ?? "";
    return host + (pathname + query).replace(UNSAFE, encodeURIComponent) + END;
  },
  test: regexTest,
  assetsObey: "all",
  write: (seeds, { accept, reject }) =>
    [
      `wget -r -l inf -p -H --domains=${quote([...new Set(accept.map(hostOf))].join(","))}`,
      `--accept-regex ${quote(unionOf(accept))}`,
      ...(reject.length > 0 ? [`--reject-regex ${quote(unionOf(reject))}`] : []),
      ...seeds.map(quote),
    ].join(" \\\n  "),
};
