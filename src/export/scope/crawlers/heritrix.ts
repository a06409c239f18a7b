import { isIP } from "node:net";
import type { Crawler } from "./crawler.js";

/** A SURT, less its `http://`: Heritrix treats https as http, and folds the case of the whole URL. */
function keyOf(url: string): string {
  const { hostname, port, pathname, search } = new URL(url);
  const host = isIP(hostname) ? hostname : `${hostname.split(".").reverse().join(",")},`;
  return `(${host}${port && `:${port}`})${pathname}${search}`.toLowerCase();
}

function impliedBy(seed: string): string {
  const key = keyOf(seed);
  return key.slice(0, key.lastIndexOf("/") + 1);
}

export const heritrix: Crawler = {
  keyOf,
  test: (rules) => (key) => rules.some((rule) => key.startsWith(rule)),
  assetsObey: "rejects",
  impliedBy,
  write(seeds, { accept, reject }) {
    const seedsWiden = !seeds.map(impliedBy).every(heritrix.test(accept));
    return [
      ...(seedsWiden ? ["# Set seedsAsSurtPrefixes to false, or each seed admits its whole folder."] : []),
      ...seeds,
      ...accept.map((rule) => `+http://${rule}`),
      ...reject.map((rule) => `-http://${rule}`),
    ].join("\n");
  },
};
