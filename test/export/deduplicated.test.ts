import { existsSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { verify } from "../../src/index.js";
import { zip } from "../support/archives.js";
import { carve, file, image, readWacz, revisit, SEED, splitWarc } from "../support/carve.js";
import { sitecarve } from "../support/cli.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { at, withField } from "../support/sites.js";
import { digest, idOf, page, record, response, warcinfo } from "../support/warc.js";

const logo = image(`${SEED}logo.png`);
const about = page(`${SEED}about`, "About");
const FIRST = [about, logo];
const fresh = [page(SEED, "Home", ["about", "new"], '<img src="logo.png">'), page(`${SEED}new`, "New")];
const revisits = [revisit(`${SEED}about`, about), revisit(`${SEED}logo.png`, logo)];

const REQUIRES = [{ filename: "may.wacz", hash: "0123", crawlId: "may" }];
const wacz = async (name: string, records: Buffer[], manifest = {}) =>
  scratchFile(
    name,
    await zip({
      "archive/a.warc.gz": Buffer.concat(records.map((bytes) => gzipSync(bytes))),
      "datapackage.json": JSON.stringify(manifest),
    }),
  );
const june = await wacz("june.wacz", [...fresh, ...revisits], { relation: { requires: REQUIRES } });
const manifestOf = (path: string) => JSON.parse(readWacz(path).get("datapackage.json")!.toString());

describe("a crawl without the one that it was deduplicated against", () => {
  test.each([
    ["may.wacz", [june]],
    [
      "april.wacz",
      [...fresh, ...revisits.map((each) => withField(each, "WARC-Refers-To-Container", "file://april.wacz"))],
    ],
    [
      "the crawl indexed in may.cdx",
      [warcinfo('wget-arguments: "-r" "--warc-dedup=/data/may.cdx" \r\n'), ...fresh, ...revisits],
    ],
    ["the crawl of 2024-05-01", [...fresh, ...revisits]],
  ])("names %s, and counts the pages affected", async (crawl, input) => {
    const { result } = await carve(input as Buffer[]);
    expect(result.missingOriginals).toEqual([{ seed: SEED, revisits: 2, pages: 2, emptyPages: 1, crawls: [crawl] }]);
  });

  test("says so in the summary, and fails only under --strict, with no output", () => {
    const output = join(scratchFolder(), "site.wacz");
    const args = ["filter", june, "--seed", SEED, "--method", "prefix", "-o", output];
    expect(sitecarve(...args, "--strict")).toMatchObject({ status: 1, stderr: expect.stringContaining("may.wacz") });
    expect(existsSync(output)).toBe(false);
    expect(sitecarve(...args)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/chem\/ +2 +1 +2 +may\.wacz/),
    });
  });

  test("still requires that crawl, and verify lays the fault on the input", async () => {
    const { output } = await carve([june], {}, "site.wacz");
    expect(manifestOf(output).relation).toEqual({ requires: REQUIRES });
    const finding = { severity: "warning", code: "dangling-revisit", origin: "input" };
    for (const against of [[], [june]])
      expect((await verify([output], { against })).findings).toMatchObject([finding, finding]);
  });

  test("needs nothing more when it is filtered with that crawl", async () => {
    const { output, result } = await carve([await wacz("may.wacz", FIRST), june], {}, "site.wacz");
    expect([result.missingOriginals, manifestOf(output).relation]).toEqual([[], undefined]);
  });
});

describe("the index of a WACZ", () => {
  const byId = (url: string, original: Buffer) =>
    at(
      60,
      record("revisit", url, "HTTP/1.1 200 OK\r\nContent-Type: image/png\r\n\r\n", {
        "WARC-Profile": "http://netpreserve.org/warc/1.0/revisit/identical-payload-digest",
        "WARC-Refers-To": idOf(original),
        "WARC-Payload-Digest": splitWarc(original)[0].field("WARC-Payload-Digest"),
      }),
    );

  /** The records that a viewer finds for a URL, in order of time. */
  async function indexed(input: Buffer[] | string[], url: string) {
    const { output, inputs } = await carve(input, {}, "site.wacz");
    expect((await verify([output], { against: inputs })).findings).toEqual([]);
    const files = readWacz(output);
    const lines = files.get("indexes/index.cdx")!.toString().trimEnd().split("\n");
    const entries = lines.map((line) => JSON.parse(line.slice(line.indexOf("{")))).filter((entry) => entry.url === url);
    const found = entries.map(
      ({ filename, offset, length }) =>
        splitWarc(files.get(`archive/${filename}`)!.subarray(offset, offset + length))[0],
    );
    return { found, output, names: [...files.keys()] };
  }

  test("leads to the original where a revisit of the same URL names it by id alone", async () => {
    const { found, names } = await indexed([fresh[0], logo, byId(`${SEED}logo.png`, logo)], `${SEED}logo.png`);
    expect(found.map(({ bytes }) => bytes)).toEqual([logo]);
    expect(names).not.toContain("archive/revisits.warc.gz");
  });

  test("leads to an added revisit where the original has another URL, and adds no second one later", async () => {
    const original = image("http://cdn.example/logo.png");
    const first = await indexed([fresh[0], original, byId(`${SEED}logo.png`, original)], `${SEED}logo.png`);
    expect(
      first.found.map(({ field }) =>
        ["Date", "Refers-To-Target-URI", "Refers-To-Date"].map((name) => field(`WARC-${name}`)),
      ),
    ).toEqual([
      [
        expect.stringMatching(/^2024-05-01T12:01:00/),
        "http://cdn.example/logo.png",
        expect.stringMatching(/^2024-05-01T12:00:00/),
      ],
    ]);
    const again = await indexed([first.output], `${SEED}logo.png`);
    expect(again.found.map(({ bytes }) => bytes)).toEqual([first.found[0].bytes]);
  });

  test("keeps a revisit's date where the content changed in between", async () => {
    const changed = at(30, file(`${SEED}logo.png`, "image/png", "another logo"));
    const { found } = await indexed([fresh[0], logo, changed, byId(`${SEED}logo.png`, logo)], `${SEED}logo.png`);
    const digests = [`content of ${SEED}logo.png`, "another logo", `content of ${SEED}logo.png`].map(digest);
    expect(found.map(({ field }) => field("WARC-Payload-Digest"))).toEqual(digests);
  });

  test.each(["304 Not Modified", "429 Too Many Requests", "503 Busy"])(
    "has no %s that would hide a file",
    async (status) => {
      const later = at(9, response(`${SEED}logo.png`, "", { status }));
      const { found } = await indexed([fresh[0], logo, later], `${SEED}logo.png`);
      expect(found.map(({ bytes }) => bytes)).toEqual([logo]);
    },
  );

  test("has no empty revisit that would hide a file", async () => {
    const empty = byId(`${SEED}logo.png`, file(`${SEED}logo.png`, "image/png", "a logo that the crawl lacks"));
    const { output } = await carve([fresh[0], logo, empty], {}, "site.wacz");
    expect(readWacz(output).get("indexes/index.cdx")!.toString()).not.toContain("warc/revisit");
    expect((await verify([output])).ok).toBe(true);
  });

  test("has a range only where it hides no whole file", async () => {
    const range = (bytes: string, body: string) =>
      at(
        9,
        response(`${SEED}logo.png`, body, {
          status: "206 Partial Content",
          mime: "image/png",
          headers: `Content-Range: bytes ${bytes}\r\n`,
        }),
      );
    const [part, all] = [range("2-3/4", "CD"), range("0-3/4", "ABCD")];
    for (const [captures, shown] of [
      [[logo, part], logo],
      [[all, part], all],
      [[part], part],
    ] as const) {
      const { found } = await indexed([fresh[0], ...captures], `${SEED}logo.png`);
      expect(found.map(({ bytes }) => bytes)).toEqual([shown]);
    }
  });
});
