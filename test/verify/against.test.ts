import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { filter, type FilterOptions } from "../../src/jobs/filter.js";
import { verify } from "../../src/jobs/verify.js";
import { ARC_HEADER, arcRecord, PACKINGS } from "../support/archives.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { digest, idOf, page, record, redirect, response, warcFile, warcinfo } from "../support/warc.js";

const SEED = "http://site.example/";

const info = warcinfo();
const home = page(
  SEED,
  "Home",
  ["http://other.example/"],
  '<link rel="stylesheet" href="//cdn.example/a.css"><img src="never-crawled.png">',
);
const moved = redirect("http://cdn.example/a.css", "/b.css");
const sheet = response("http://cdn.example/b.css", "@font-face { src: url(c.woff) }", { mime: "text/css" });
const font = response("http://cdn.example/c.woff", "a font", {
  mime: "font/woff",
  fields: { "WARC-Warcinfo-ID": idOf(info) },
});
const SITE = [info, home, moved, sheet, font];
const OTHERS = [
  page("http://other.example/", "Other", [], '<img src="i.png">'),
  response("http://other.example/i.png", "i", { mime: "image/png" }),
];
const crawl = warcFile([...SITE, ...OTHERS]);

/** Most archives here are put together by hand, so that only the comparison with the crawl can find what they lack. */
async function against(archive: string, ...crawls: string[]) {
  const result = await verify([archive], { against: crawls });
  return { ...result, findings: result.findings.filter(({ code }) => code !== "no-record-list") };
}

async function filtered(inputs: string[], options: Partial<FilterOptions> = {}) {
  const output = join(scratchFolder(), "site.wacz");
  await filter(inputs, { output, seeds: [SEED], method: "host", ...options });
  return against(output, ...inputs);
}

test("a whole site passes, whatever else the crawl has", async () => {
  expect(await against(warcFile(SITE, "site.warc"), crawl)).toMatchObject({
    findings: [],
    against: { unchangedRecords: 5, keptAssets: 3 },
  });
});

test.each([
  ["a.css", moved],
  ["b.css", sheet],
  ["c.woff", font],
])("the loss of %s is found, which verify alone cannot see", async (name, lost) => {
  const archive = warcFile(SITE.filter((bytes) => bytes !== lost));
  expect((await verify([archive])).findings).toEqual([]);
  expect((await against(archive, crawl)).findings).toMatchObject([
    { severity: "error", code: "lost-asset", message: expect.stringContaining(name) },
  ]);
});

test.each([
  ["changed-record", Buffer.from(font.toString().replace("12:00:00", "12:00:01"))],
  ["changed-record", response("http://cdn.example/c.woff", "A font", { fields: { "WARC-Record-ID": idOf(font) } })],
  ["foreign-record", response("http://cdn.example/c.woff", "a font")],
])("a %s is found though its digests are right", async (code, bytes) => {
  expect((await against(warcFile([...SITE.slice(0, -1), bytes]), crawl)).findings).toMatchObject([
    { severity: "error", code },
  ]);
});

test.each(Object.keys(PACKINGS))("findings name their records, in order, in an archive of %s", async (packing) => {
  const strangers = [
    record("metadata", `${SEED}a`, "", { "WARC-Refers-To": "<urn:first>" }),
    record("revisit", `${SEED}b`, "", { "WARC-Profile": "urn:profile" }),
    record("metadata", `${SEED}c`, "", { "WARC-Refers-To": "<urn:second>" }),
    record("metadata", `${SEED}d`, "", { "WARC-Refers-To": "<urn:first>" }),
  ];
  const archive = scratchFile("site.warc", Buffer.concat(PACKINGS[packing]([...SITE, ...strangers])));
  const findings = (await against(archive, crawl)).findings.filter(({ code }) => code !== "shared-member");
  expect(findings.map(({ code, message }) => `${code} ${/example\/(\w)/.exec(message)?.[1] ?? ""}`)).toEqual([
    ...["a", "d", "c"].map((name) => `dangling-reference ${name}`),
    "dangling-revisit b",
    ...["a", "b", "c", "d"].map((name) => `foreign-record ${name}`),
  ]);
});

test.each([{}, { pagesOnly: true }, { sourceInfo: false }])("what filter writes with %j passes", async (options) => {
  expect((await filtered([crawl], options)).findings).toEqual([]);
});

test("an asset that an override keeps out is only a warning", async () => {
  const overrides = scratchFile("overrides.csv", "url,label\nhttp://cdn.example/c.woff,out\n");
  expect(await filtered([crawl], { overrides })).toMatchObject({
    ok: true,
    findings: [{ severity: "warning", code: "lost-asset" }],
  });
});

test("converted and repaired records are proven, and a revisit still finds a repaired original", async () => {
  const arc = Buffer.concat([
    ARC_HEADER,
    arcRecord(`${SEED}a b`, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<title>Old</title>"),
  ]);
  const revisit = record("revisit", `${SEED}copy`, "", {
    "WARC-Profile": "urn:profile",
    "WARC-Payload-Digest": digest("<p>A page that is cut"),
  });
  const cut = warcFile([revisit, response(`${SEED}cut`, "<p>A page that is cut").subarray(0, -8)], "cut.warc");
  const result = await filtered([crawl, scratchFile("old.arc", arc), cut]);
  expect(result).toMatchObject({
    findings: [],
    against: { unchangedRecords: 9 },
    warnings: expect.arrayContaining([expect.objectContaining({ code: "truncated-record" })]),
  });
});

test("an outside page that is kept as a revisit's original need not bring its assets", async () => {
  const revisit = record("revisit", `${SEED}copy`, "", {
    "WARC-Profile": "urn:profile",
    "WARC-Refers-To": idOf(OTHERS[0]),
  });
  expect(
    (await against(warcFile([...SITE, revisit, OTHERS[0]]), warcFile([...SITE, ...OTHERS, revisit]))).findings,
  ).toEqual([]);
});
