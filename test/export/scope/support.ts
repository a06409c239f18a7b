import { scope, type ScopeOptions } from "../../../src/jobs/scope.js";
import { scratchFile } from "../../support/scratch.js";
import { page, response, warcFile } from "../../support/warc.js";

export const WWW = "https://www.example.edu";
export const CRAWLERS = ["heritrix", "browsertrix", "wget"] as const;

export const numbered = (count: number, url: (number: number) => string) =>
  Array.from({ length: count }, (_, at) => url(at));
export const image = (url: string) => response(url, "PNG", { mime: "image/png" });

/** A crawl in which the first page links to all, and overrides that make `inside` the site. */
export function crawlOf(
  inside: string[],
  outside: string[],
  { html = "", records = [] as Buffer[], barred = "" } = {},
) {
  const [seed, ...rest] = [...inside, ...outside];
  const crawl = warcFile([page(seed, "Home", rest, html), ...rest.map((url) => page(url, "Page")), ...records]);
  const rows = [...inside.map((url) => `"${url}",in`), ...outside.map((url) => `"${url}",out`), barred];
  const overrides = scratchFile("site.csv", `url,label\n${rows.join("\n")}`);
  return {
    args: [crawl, "--seed", seed, "--method", "host", "--overrides", overrides],
    scope: (name: ScopeOptions["for"], seeds = [seed]) =>
      scope([crawl], { for: name, seeds, method: "host", overrides }),
  };
}

/** Reads the printed rules as the crawler would, for URLs that it has no need to respell. */
export function admits(name: ScopeOptions["for"], config: string) {
  const [accepts, rejects] = name === "heritrix" ? surtTests(config) : expressionsOf(name, config).map(anyMatches);
  return (url: string) => accepts(url) && !rejects(url);
}

function anyMatches(expressions: string[]) {
  return (url: string) => expressions.some((expression) => new RegExp(expression).test(url));
}

function expressionsOf(name: string, config: string) {
  const all = (text: string, pattern: string) =>
    Array.from(text.matchAll(new RegExp(pattern, "g")), (found) => found[1]);
  if (name === "wget") return ["accept", "reject"].map((kind) => all(config, `--${kind}-regex '(.*)'`));
  const [include, exclude = ""] = config.split("exclude:");
  return [include, exclude].map((text) => all(text, "- '(.*)'").map((quoted) => quoted.replaceAll("''", "'")));
}

function surtTests(config: string) {
  const surt = (url: string) =>
    url.replace(/^https?:\/\/([^/]+)/, (_, host) => `http://(${host.split(".").reverse().join(",")},)`).toLowerCase();
  return ["+", "-"].map(
    (sign) => (url: string) => config.split("\n").some((line) => (sign + surt(url)).startsWith(line)),
  );
}
