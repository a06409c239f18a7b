import { isIP } from "node:net";
import { ruleTest } from "../rules.js";
import type { Crawler } from "./crawler.js";

/** What Heritrix escapes in a link. It undoes no escape. */
const UNSAFE = { path: /[^!-~]|["<>[\\\]^`{}]/gu, query: /[^!-~]|["<>\\`]/gu };

/** What it leaves alone, but wget or a browser escapes: an escape in their captures may not have been in the link. */
const ESCAPED_BY_OTHERS = { path: /%7C/gi, query: /%(?:27|5E|7[BCD])/gi };

/** A SURT, less its `http://`: Heritrix treats https as http, and folds the case of the whole URL. */
function keysOf(url: string): string[] {
  const { hostname, port, pathname } = new URL(url);
  const name = port ? hostname : hostname.replace(/\.$/, "");
  const labels = name.split(/\.(?!$)/);
  const host = isIP(name) ? name : `${labels.reverse().join(",")},`;
  const path = pathname.replace(UNSAFE.path, encodeURIComponent);
  const query = (/^[^?#]*(\?[^#]+)/.exec(url)?.[1] ?? "").replace(UNSAFE.query, encodeURIComponent);
  const asLinked =
    path.replace(ESCAPED_BY_OTHERS.path, decodeURIComponent) +
    query.replace(ESCAPED_BY_OTHERS.query, decodeURIComponent);
  return [...new Set([path + query, asLinked])].map((rest) => `(${host}${port && `:${port}`})${rest}`.toLowerCase());
}

function impliedBy(seed: string): string {
  const [key] = keysOf(seed);
  return key.slice(0, key.lastIndexOf("/") + 1);
}

export const heritrix: Crawler = {
  keysOf,
  takesPatterns: false,
  followsScripts: true,
  assetsObey: "rejects",
  impliedBy,
  write(seeds, { accept, reject }) {
    const seedsWiden = !seeds.map(impliedBy).every(ruleTest(accept));
    return [
      ...(seedsWiden ? ["# Set seedsAsSurtPrefixes to false, or each seed admits its whole folder."] : []),
      ...seeds,
      ...accept.map((rule) => `+http://${rule}`),
      ...reject.map((rule) => `-http://${rule}`),
    ].join("\n");
  },
};
