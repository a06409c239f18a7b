import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { verify } from "../../src/index.js";
import { carve, file, overrides, readArchive, revisit, SEED, stylesheet } from "../support/carve.js";
import { scratchFolder } from "../support/scratch.js";
import { idOf, page, redirect, request, response, warcinfo } from "../support/warc.js";

const URLS = [SEED, "http://uni.example/physics/", "http://uni.example/files/", "http://cdn.example/"].flatMap(
  (folder) => ["a", "b", "c"].map((name) => folder + name),
);
const url = fc.constantFrom(...URLS);
const urls = fc.array(url, { maxLength: 3 });
const kind = fc.constantFrom("page", "css", "file", "redirect", "error", "revisit");
const capture = fc.record({ kind, url, links: urls, loads: urls, hasRequest: fc.boolean() });
const source = fc.record({
  captures: fc.array(capture, { minLength: 1, maxLength: 8 }),
  hasInfo: fc.boolean(),
  gzip: fc.boolean(),
});

type Capture = typeof capture extends fc.Arbitrary<infer Value> ? Value : never;

function answerFor({ kind, url, links, loads }: Capture, originals: Buffer[]) {
  if (kind === "redirect") return redirect(url, links[0] ?? SEED);
  if (kind === "error") return response(url, "gone", { status: "404 Not Found" });
  if (kind === "revisit" && originals.length > 0) return revisit(url, originals[links.length % originals.length]);
  if (kind === "css") originals.push(stylesheet(url, loads.map((load) => `@import "${load}";`).join("")));
  else if (kind === "page")
    originals.push(page(url, "Title", links, loads.map((load) => `<img src="${load}">`).join("")));
  else originals.push(file(url));
  return originals.at(-1)!;
}

function writeCrawl(home: Capture, sources: (typeof source extends fc.Arbitrary<infer Value> ? Value : never)[]) {
  const folder = scratchFolder();
  const originals: Buffer[] = [];
  const input = sources.flatMap(({ captures, hasInfo, gzip }, n) => {
    const all = n === 0 ? [{ ...home, kind: "page" as const, url: SEED }, ...captures] : captures;
    const records = all.flatMap((one) => {
      const answer = answerFor(one, originals);
      return one.hasRequest ? [request(one.url, { "WARC-Concurrent-To": idOf(answer) }), answer] : [answer];
    });
    if (hasInfo) records.unshift(warcinfo(`isPartOf: ${n}\r\n`));
    writeFileSync(join(folder, `${n}.warc`), Buffer.concat(gzip ? records.map((bytes) => gzipSync(bytes)) : records));
    return records;
  });
  return { folder, input };
}

const crawls = fc.tuple(capture, fc.array(source, { minLength: 1, maxLength: 3 }));
const name = fc.constantFrom("site.warc.gz", "site.warc", "site.wacz");
const fromCrawl = (records: ReturnType<typeof readArchive>) =>
  records.filter(({ block }) => !block.includes("software: sitecarve")).map(({ bytes }) => bytes);

test("the site and the rest are the input's records, unchanged, in order, and as the ledger says", async () => {
  await fc.assert(
    fc.asyncProperty(crawls, name, fc.boolean(), async ([home, sources], name, pagesOnly) => {
      const { folder, input } = writeCrawl(home, sources);
      const rest = join(scratchFolder(), "rest.warc.gz");
      const { records, ledger, result } = await carve([folder], { rest, pagesOnly }, name);
      const decided = (decision: string) => input.filter((_, n) => ledger[n].decision === decision);
      const captures = (all: Buffer[]) => all.filter((bytes) => !bytes.includes("WARC-Type: warcinfo"));

      expect(ledger).toHaveLength(input.length);
      expect(result.kept.records + result.dropped.records).toBe(input.length);
      expect(fromCrawl(records)).toEqual(decided("kept"));
      expect(captures(fromCrawl(readArchive(rest)))).toEqual(captures(decided("dropped")));
    }),
    { numRuns: 25, seed: 1 },
  );
});

test("verify finds nothing in the output of a sound crawl, and no asset lost", async () => {
  await fc.assert(
    fc.asyncProperty(crawls, name, async ([home, sources], name) => {
      const { folder } = writeCrawl(home, sources);
      const { output } = await carve([folder], {}, name);
      expect((await verify([output], { against: [folder] })).findings).toEqual([]);
    }),
    { numRuns: 25, seed: 2 },
  );
});

test("a URL that is taken down is in no record, and no revisit is left without its original", async () => {
  await fc.assert(
    fc.asyncProperty(crawls, url, async ([home, sources], takenDown) => {
      const { folder } = writeCrawl(home, sources);
      const { urls, output } = await carve([folder], { overrides: overrides(`${takenDown},out`) });
      expect(urls).not.toContain(takenDown);
      expect((await verify([output])).findings).toEqual([]);
    }),
    { numRuns: 25, seed: 3 },
  );
});
