import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, jest, test } from "@jest/globals";
import { load } from "cheerio";
import { WARCParser } from "warcio";
import { verify } from "../../src/index.js";
import { carve, readArchive, readCsv } from "../support/carve.js";
import { describeShared, SHARED } from "../support/shared.js";

const FILES = join(SHARED, "formats/files");
const RECORDED_SEED = { seeds: undefined, method: "auto" } as const;

// warcio grumbles at the length of a WARC/0.17 version line, in the inputs as in the outputs.
jest.spyOn(console, "warn").mockImplementation(() => undefined);

async function readWithWarcio(path: string) {
  const records = [];
  for await (const record of new WARCParser(createReadStream(path))) {
    const body = Buffer.from(await record.readFully()).toString();
    const url = record.warcTargetURI?.replace(/^<(.*)>$/, "$1");
    records.push({ type: record.warcType, url, status: record.httpHeaders?.statusCode, body });
  }
  return records;
}

/** What verify finds in an output and not in its input. */
async function newFindings(output: string, input: string) {
  const known = new Set((await verify([input])).findings.map(({ code }) => code));
  return (await verify([output], { against: [input] })).findings.filter(({ code }) => !known.has(code));
}

describeShared("filtering real crawls", () => {
  test.each(["cairo", "rust-nomicon-flat"])(
    "%s keeps its labelled pages and all that cheerio sees them load",
    async (name) => {
      const input = join(SHARED, "corpus", name, "crawl.warc.gz");
      const labels = join(SHARED, "corpus", name, "labels.csv");
      const { output, ledger } = await carve([input], { ...RECORDED_SEED, overrides: labels });
      const answers = (await readWithWarcio(output)).filter(({ type }) => type === "response");
      const kept = new Set(answers.map(({ url }) => url));
      const rows = readCsv(labels);
      expect(rows.filter(({ url }) => kept.has(url))).toEqual(rows.filter(({ label }) => label === "in"));

      const crawled = new Set(ledger.map(({ url }) => url));
      const loaded = answers
        .filter(({ url }) => url!.endsWith(".html"))
        .flatMap(({ url, body }) =>
          load(body)("img[src], script[src], link[rel=stylesheet]")
            .toArray()
            .map(({ attribs }) => new URL(attribs.src ?? attribs.href, url).href),
        )
        .filter((url) => crawled.has(url));
      expect(loaded.length).toBeGreaterThan(100);
      expect(loaded.filter((url) => !kept.has(url))).toEqual([]);
      expect(await newFindings(output, input)).toEqual([]);
    },
  );

  test.each([
    ["aut-heritrix-0.17.warc.gz", [], "http://www.archive.org/images/logoc.jpg"],
    ["aut-heritrix.arc.gz", [], "http://www.archive.org/images/logoc.jpg"],
    ["pywacz-iana.warc", ["https://www.iana.org/about"], "https://www.iana.org/_img/2013.1/rir-map.svg"],
    ["warc2zim-browsertrix-redirects.warc.gz", [], "urn:pageinfo:"],
  ])("%s keeps what its pages need, and warcio reads every record back", async (name, seeds, needed) => {
    const input = join(FILES, name);
    const { output, urls, result } = await carve([input], { method: "auto", seeds });
    expect(urls).toContainEqual(expect.stringContaining(needed));
    expect(await readWithWarcio(output)).toHaveLength(result.kept.records + 1);
    expect(await newFindings(output, input)).toEqual([]);
  });

  test("every public file with a page gives an output with nothing new to find, and a ledger that adds up", async () => {
    const { files } = JSON.parse(readFileSync(join(FILES, "../expected.json"), "utf8"));
    const names = readdirSync(FILES).filter((name) => files[name].htmlPageCount > 0 && files[name].bytes < 500_000);
    expect(names.length).toBeGreaterThan(10);
    for (const name of names) {
      const input = join(FILES, name);
      const { output, ledger } = await carve([input], RECORDED_SEED, "site.wacz");
      expect([name, ledger.length, await newFindings(output, input)]).toEqual([name, files[name].records, []]);
      expect(readArchive(output)).toHaveLength(ledger.filter(({ decision }) => decision === "kept").length + 1);
    }
  });
});
