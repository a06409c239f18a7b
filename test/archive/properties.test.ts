import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { isDamage, readRecords } from "../../src/archive/read.js";
import type { ArchiveRecord, Source } from "../../src/archive/record.js";
import type { Warning } from "../../src/run/run.js";
import { ARC_HEADER, arcRecord, bytesOf, PACKINGS, readAll } from "../support/archives.js";
import { scratchFile } from "../support/scratch.js";
import { page, request, response, warcinfo } from "../support/warc.js";

const SETTINGS = { seed: 4, numRuns: 120 };

const RECORDS = [
  warcinfo(),
  ...["a", "b", "c"].flatMap((name) => [
    request(`http://site.example/${name}`),
    page(`http://site.example/${name}`, name),
  ]),
];
const ARC = [
  ARC_HEADER,
  ...["a", "b", "c"].map((name) => arcRecord(`http://site.example/${name}`, "HTTP/1.0 200 OK\n\nhi\n")),
];

/** The parts of a file with where each starts and ends. */
function layout(name: string) {
  let end = 0;
  const parts = PACKINGS[name](RECORDS);
  return { file: Buffer.concat(parts), spans: parts.map(({ length }) => ({ start: end, end: (end += length) })) };
}

describe.each(["plain", "gzip by record", "zstd by record"])("%s", (name) => {
  const { file, spans } = layout(name);

  test("cut at any byte, keeps the records before the cut and warns of the one in it", async () => {
    const property = fc.asyncProperty(fc.integer({ min: 4, max: file.length }), async (length) => {
      const { records, warnings } = await readAll(scratchFile("cut", file.subarray(0, length)));
      const whole = spans.filter(({ end }) => end <= length).length;
      expect(records.slice(0, whole).map(bytesOf)).toEqual(RECORDS.slice(0, whole));
      for (const { head, block } of records.slice(whole))
        expect(RECORDS[whole].indexOf(Buffer.concat([head, block]))).toBe(0);
      const offsets = new Set(warnings.map(({ offset }) => offset));
      expect([...offsets]).toEqual(spans[whole - 1]?.end === length ? [] : [spans[whole].start]);
    });
    await fc.assert(property, SETTINGS);
  });

  test("with any byte flipped, keeps every other record", async () => {
    const flips = fc.tuple(fc.nat(file.length - 1), fc.integer({ min: 1, max: 255 }));
    const property = fc.asyncProperty(flips, async ([at, mask]) => {
      const damaged = Buffer.from(file);
      damaged[at] ^= mask;
      const { records, codes } = await readAll(scratchFile("flipped", damaged));
      const read = records.map(bytesOf);
      const others = RECORDS.filter((_, index) => at < spans[index].start || at >= spans[index].end);
      expect(read).toEqual(expect.arrayContaining(others));
      if (records.length < RECORDS.length) expect(codes.some(isDamage)).toBe(true);
      if (name === "gzip by record") expect(RECORDS).toEqual(expect.arrayContaining(read));
    });
    await fc.assert(property, SETTINGS);
  });
});

describe.each(Object.keys(PACKINGS))("%s", (name) => {
  test("gives the same records and warnings in any ranges, with or without damage", async () => {
    const nested = response(
      "http://site.example/old.warc",
      Buffer.concat(PACKINGS["gzip by record"](RECORDS).concat(RECORDS)),
    );
    const files = [[...RECORDS, nested, ...RECORDS], ARC].map((records) => Buffer.concat(PACKINGS[name](records)));
    const fraction = fc.nat(999).map((thousandths) => thousandths / 1000);
    const cases = fc.tuple(
      fc.constantFrom(...files),
      fc.array(fraction, { maxLength: 6 }),
      fc.option(fraction, { freq: 3 }),
    );
    const property = fc.asyncProperty(cases, async ([file, splits, damage]) => {
      const bytes = Buffer.from(file);
      if (damage !== null) bytes[Math.floor(damage * bytes.length)] ^= 0x55;
      const whole = await readAll(scratchFile("split", bytes)).catch(() => undefined);
      fc.pre(whole !== undefined);
      const ends = [...splits.map((split) => Math.floor(split * bytes.length)).sort((a, b) => a - b), bytes.length];
      const inRanges = await readInRanges(whole.sources[0], ends);
      expect(inRanges.records.map(({ place }) => place)).toEqual(whole.records.map(({ place }) => place));
      expect(inRanges.warnings).toEqual(whole.warnings);
    });
    await fc.assert(property, { ...SETTINGS, numRuns: 30 });
  });
});

/** As a scan does: each range alone, and again from the true offset if it does not meet the one before. */
async function readInRanges(source: Source, ends: number[]) {
  const all = { records: [] as ArchiveRecord[], warnings: [] as Warning[] };
  let [from, next] = [0, 0];
  for (const to of ends) {
    let range = await readRange(source, from, to, false);
    if (range.first !== next) range = await readRange(source, next, to, true);
    all.records.push(...range.records);
    all.warnings.push(...range.warnings);
    [from, next] = [to, range.next];
  }
  return all;
}

async function readRange(source: Source, from: number, to: number, exact: boolean) {
  const [records, warnings]: [ArchiveRecord[], Warning[]] = [[], []];
  const reading = readRecords(source, { from, to, exact, warn: (warning) => warnings.push(warning) });
  for (;;) {
    const step = await reading.next();
    if (step.done) return { ...step.value, records, warnings };
    records.push(step.value);
  }
}
