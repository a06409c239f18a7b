import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { unzipSync } from "fflate";
import { CDXIndexer } from "warcio";
import { verify } from "../../src/index.js";
import { carve, file, image, post, readWacz, revisit, SEED, splitWarc } from "../support/carve.js";
import { digest, idOf, page, request, response } from "../support/warc.js";

const search = `${SEED}search`;
const posted = (body: string, mime?: string) => {
  const answer = file(search, "application/json", body);
  return [post(search, body, { "WARC-Concurrent-To": idOf(answer) }, mime), answer];
};
const form = '--b\r\nContent-Disposition: form-data; name="q"\r\n\r\nsalt\r\n--b--\r\n';
const logo = image("https://www.cdn.example:8443/Logo.png?b=2&a=1");
const about = page(`${SEED}about`, 'About "us"');
const loads = ["https://www.cdn.example:8443/Logo.png?b=2&a=1", "search", "copy.png", "é.png", "Z.png", "_.png"];

const { output, inputs } = await carve(
  [
    about,
    response(SEED, "", { status: "503 Busy", fields: { "WARC-Date": "2024-07-01T00:00:00Z" } }),
    request(SEED),
    page(SEED, "Home", ["about"], loads.map((url) => `<img src="${url}">`).join("")),
    logo,
    revisit(`${SEED}copy.png`, logo),
    ...["é", "Z", "_"].map((name) => image(`${SEED}${name}.png`)),
    ...posted("q=acid&page=2"),
    ...posted('{"q":"base"}', "application/json").reverse(),
    ...posted(form, "multipart/form-data; boundary=b"),
    page("http://uni.example/", "University"),
  ],
  {},
  "site.wacz",
);
const files = readWacz(output);
const warc = files.get("archive/data.warc.gz")!;
const linesOf = (name: string) => files.get(name)!.toString().trimEnd().split("\n");
const index = linesOf("indexes/index.cdx").map((line) => {
  const [, urlkey, timestamp, json] = /^(\S+) (\d{14}) (.*)$/.exec(line)!;
  return { urlkey, timestamp, ...JSON.parse(json) };
});

describe("a WACZ", () => {
  test("verifies against its crawl", async () => {
    expect(await verify([output], { against: inputs })).toMatchObject({ findings: [] });
  });

  test("stores its WARC uncompressed, for range requests", () => {
    const methods = new Map<string, number>();
    unzipSync(readFileSync(output), { filter: ({ name, compression }) => !methods.set(name, compression) });
    expect(methods.get("archive/data.warc.gz")).toBe(0);
  });

  test("has the index that warcio makes of its WARC, POST keys included", async () => {
    const expected = [];
    for await (const entry of new CDXIndexer().iterIndex([{ filename: "data.warc.gz", reader: [warc] as never }])) {
      const { urlkey, timestamp, mime, status, offset, length, filename, method, requestBody } = entry;
      // The seed has a good capture too, which this one would hide.
      if (status === 503) continue;
      expected.push({
        // warcio keeps a final slash and an escape's capitals, and pywb does not.
        // ReplayWeb.page goes by the URL, and not by the key.
        urlkey: urlkey.toLowerCase().replace(/(?<!\))\/$/, ""),
        timestamp,
        mime,
        status: String(status),
        offset,
        length,
        filename,
        ...(method && { method, requestBody }),
      });
    }
    expect(index.toSorted((a, b) => a.offset - b.offset)).toMatchObject(expected);
    expect(index.map(({ urlkey }) => urlkey)).toEqual(
      expect.arrayContaining([
        "example,cdn:8443)/logo.png?a=1&b=2",
        "example,uni)/chem/search?__wb_method=post&page=2&q=acid",
        "example,uni)/chem/search?__wb_method=post&q=base",
        "example,uni)/chem/search?__wb_method=post&q=salt",
      ]),
    );
  });

  test("has index lines in byte order, each pointing at one gzip member", () => {
    const lines = linesOf("indexes/index.cdx").map((line) => Buffer.from(line));
    expect(lines).toEqual(lines.toSorted(Buffer.compare));
    for (const { url, offset, length, digest } of index) {
      const [record, ...others] = splitWarc(gunzipSync(warc.subarray(offset, offset + length)));
      expect([record.url, record.field("WARC-Payload-Digest"), others]).toEqual([url, digest, []]);
    }
  });

  test("lists the seed first, at the date of its good capture", () => {
    expect(linesOf("pages/pages.jsonl").map((line) => JSON.parse(line))).toEqual([
      expect.objectContaining({ format: "json-pages-1.0" }),
      { url: SEED, ts: "2024-05-01T12:00:00Z", title: "Home", seed: true },
      { url: `${SEED}about`, ts: "2024-05-01T12:00:00Z", title: 'About "us"' },
    ]);
  });

  test("gives the size and hash of every file", () => {
    const manifest = files.get("datapackage.json")!;
    const listed = [...files].filter(([path]) => path.includes("/"));
    expect(JSON.parse(manifest.toString())).toMatchObject({
      profile: "data-package",
      wacz_version: "1.1.1",
      mainPageUrl: SEED,
      resources: listed.map(([path, bytes]) => ({
        path,
        name: path.split("/")[1],
        bytes: bytes.length,
        hash: digest(bytes),
      })),
    });
    expect(JSON.parse(files.get("datapackage-digest.json")!.toString())).toEqual({
      path: "datapackage.json",
      hash: digest(manifest),
    });
  });

  test("indexes a record with a very long header, and sorts characters beyond U+FFFF by their bytes", async () => {
    const noise = Array.from({ length: 90 }, (_, n) => digest(String(n))).join("");
    const long = response(`${SEED}long`, "<title>Long</title>", { fields: { "WARC-Note": noise } });
    // The key is the same for both, since it has no fragment.
    const twins = ["\u{1f9ea}", "\uff21"].map((mark) => page(`${SEED}long#${mark}`, "Long"));
    const { output } = await carve([page(SEED, "Home", ["long"]), long, ...twins], {}, "site.wacz");
    const lines = readWacz(output).get("indexes/index.cdx")!.toString().trimEnd().split("\n");
    expect(lines.map((line) => JSON.parse(line.slice(line.indexOf("{"))).url.slice(SEED.length))).toEqual([
      "",
      "long",
      "long#\uff21",
      "long#\u{1f9ea}",
    ]);
    expect(lines[1]).toContain(digest("<title>Long</title>"));
  });

  test("is written whatever a request's body and boundary hold", async () => {
    const hostile = [
      ...posted("a".repeat(50) + "!", "multipart/form-data; boundary=(a+)+$"),
      ...posted("q=a b\nc%0Ad%zz"),
      ...posted("\xff\0", "application/octet-stream"),
    ];
    const { output } = await carve([page(SEED, "Home", ["search"]), ...hostile], {}, "site.wacz");
    expect(readWacz(output).get("indexes/index.cdx")!.toString()).toMatch(/^(\S+ \d{14} \{.*\}\n){4}$/);
  });
});
