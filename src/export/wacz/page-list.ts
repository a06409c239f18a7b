import type { Site } from "../../boundary/site.js";
import type { Crawl } from "../../crawl/crawl.js";
import type { CaptureIndex } from "./cdxj.js";

/** One line of pages.jsonl. */
export interface PageEntry {
  url: string;
  ts: string;
  title?: string;
  seed?: true;
}

/** The pages of the sites that the archive holds, the seeds' first, each under its latest good capture. */
export function listPages(crawl: Crawl, sites: readonly Site[], index: CaptureIndex): PageEntry[] {
  const { pages, addresses, records } = crawl;
  const inside = new Set(sites.flatMap(({ boundary }) => [...boundary.inside]));
  const seeds = new Set(sites.map(({ seed }) => seed.page).filter((page) => inside.has(page)));
  return [...new Set([...seeds, ...inside])].flatMap((page) => {
    const latest = Array.from(addresses.records(pages.address(page)))
      .flatMap((record) => {
        const date = index.dateOf(record);
        return date ? [{ record, date, isGood: Number(records.status(record) === 200) }] : [];
      })
      .sort((a, b) => a.isGood - b.isGood || a.date.getTime() - b.date.getTime())
      .at(-1);
    if (!latest) return [];
    const title = pages.title(page);
    return {
      url: records.url(latest.record),
      ts: latest.date.toISOString().replace(".000", ""),
      ...(title !== null && { title }),
      ...(seeds.has(page) && { seed: true }),
    };
  });
}

export function pageListLines(entries: readonly PageEntry[]): string[] {
  const header = { format: "json-pages-1.0", id: "pages", title: "All Pages" };
  return [header, ...entries].map((line) => `${JSON.stringify(line)}\n`);
}
