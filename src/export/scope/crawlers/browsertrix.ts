import { END, regexTest, unionOf } from "../rules.js";
import type { Crawler } from "./crawler.js";

function quote(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

function byName(a: string, b: string): number {
  const [left, right] = [a, b].map((parameter) => parameter.split("=", 1)[0]);
  return Number(left > right) - Number(left < right);
}

export const browsertrix: Crawler = {
  keyOf(url) {
    const { host, pathname, search } = new URL(url);
    return host + pathname + (search && `?${search.slice(1).split("&").sort(byName).join("&")}`) + END;
  },
  test: regexTest,
  assetsObey: "none",
  write(seeds, { accept, reject }) {
    // The first seed has the lists, and the others refer to them by YAML aliases.
    const list = (name: string, rules: readonly string[], isFirst: boolean): string[] => {
      if (rules.length === 0) return [];
      if (!isFirst) return [`    ${name}: *${name}`];
      const anchor = seeds.length > 1 ? ` &${name}` : "";
      return [`    ${name}:${anchor}`, ...rules.map((rule) => `      - ${quote(unionOf([rule]))}`)];
    };
    const entries = seeds.flatMap((seed, index) => [
      `  - url: ${quote(seed)}`,
      "    scopeType: custom",
      ...list("include", accept, index === 0),
      ...list("exclude", reject, index === 0),
    ]);
    return ["seeds:", ...entries].join("\n");
  },
};
