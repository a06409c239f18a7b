// How much of what pages load is kept as evidence is taken away: npm run losses -- CRAWL [SEED...]
//
// The crawl must be Browsertrix's. Its urn:pageinfo: records list what each page loaded, and are the answer key.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readRecords } from "../dist/archive/read.js";
import type { ArchiveRecord } from "../dist/archive/record.js";
import { openSources } from "../dist/archive/sources.js";
import { detect, filter } from "../dist/index.js";

const NOTES = "urn:pageinfo:";

async function recordsOf(path: string): Promise<ArchiveRecord[]> {
  const warn = (): void => undefined;
  const records: ArchiveRecord[] = [];
  for (const source of await openSources(path, warn)) {
    for await (const record of readRecords(source, { warn })) records.push(record);
  }
  return records;
}

function capturedIn(records: ArchiveRecord[]): Set<string> {
  return new Set(records.filter(({ type }) => type === "response" || type === "revisit").map(({ url }) => url));
}

function withoutPageId(record: ArchiveRecord): ArchiveRecord {
  const head = record.head.toString("latin1").replace(/^WARC-(Page-ID|Resource-Type):.*\r\n/gim, "");
  return { ...record, head: Buffer.from(head, "latin1") };
}

const [crawl, ...given] = process.argv.slice(2);
const whole = await recordsOf(crawl);
const captured = capturedIn(whole);
const loads = new Map<string, string[]>();
for (const { url, block } of whole.filter((record) => record.url.startsWith(NOTES))) {
  const listed = Object.keys(JSON.parse(block.toString()).urls).map((each) => each.replace(/[?&]__wb_method=.*/, ""));
  loads.set(
    url.slice(NOTES.length),
    listed.filter((each) => captured.has(each)),
  );
}
if (loads.size === 0) throw new Error(`${crawl} has no ${NOTES} records.`);
const seeds = (await detect([crawl], { seeds: given })).sites.map(({ seed }) => seed);

const noNotes = whole.filter(({ url }) => !url.startsWith("urn:"));
const noIds = noNotes.map(withoutPageId);
const STEPS = {
  Nothing: whole,
  "Page notes": noNotes,
  "And `WARC-Page-ID`": noIds,
  "And request records": noIds.filter(({ type }) => type !== "request"),
};

console.log("| Taken away | Files that pages loaded | Lost | Kept besides |\n|---|--:|--:|--:|");
for (const [step, records] of Object.entries(STEPS)) {
  const folder = mkdtempSync(join(tmpdir(), "sitecarve-losses-"));
  const input = join(folder, "crawl.warc");
  writeFileSync(input, Buffer.concat(records.flatMap(({ head, block }) => [head, block, Buffer.from("\r\n\r\n")])));
  const { sites, outputs } = await filter([input], { seeds, output: join(folder, "sites/") });
  const sum = { needed: 0, lost: 0, besides: 0 };
  for (const [at, { pages }] of sites.entries()) {
    const needed = new Set(pages.flatMap(({ url }) => [url, ...(loads.get(url) ?? [])]));
    const kept = capturedIn(await recordsOf(outputs[at].path as string));
    sum.needed += needed.size;
    sum.lost += [...needed].filter((url) => !kept.has(url)).length;
    sum.besides += [...kept].filter((url) => !needed.has(url)).length;
  }
  console.log(`| ${step} | ${sum.needed} | ${sum.lost} | ${sum.besides} |`);
  rmSync(folder, { recursive: true });
}
