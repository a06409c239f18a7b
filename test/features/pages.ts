import { createExtractor } from "../../src/features/extract.js";
import type { Extraction } from "../../src/features/page.js";

export const FOLDER = "http://example.org/dept/";
export const PAGE = `${FOLDER}page.html`;

type Options = Partial<Extraction> & { url?: string; charset?: string };

/** Extracts one page, and gives its warnings' codes with it. */
export async function extract(html: string | Buffer, { url = PAGE, charset, ...extraction }: Options = {}) {
  const extractor = await createExtractor({ groups: [], ...extraction });
  const warnings: string[] = [];
  return { ...extractor(url, Buffer.from(html), charset, (code) => warnings.push(code)), warnings };
}

/** One group's counts. */
export async function tokens(group: string, html: string | Buffer, options: Options = {}) {
  const { groups } = await extract(html, { ...options, groups: [group] });
  return Object.fromEntries(groups.get(group)!);
}

export function inFolder(...names: string[]) {
  return names.map((name) => FOLDER + name);
}
