// What a browser would take for a page, and where a crawl began.
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { inspect } from "../../src/index.js";
import { zip } from "../support/archives.js";
import { carve, readWacz, SEED } from "../support/carve.js";
import { loadRecords } from "../support/crawl.js";
import { scratchFile } from "../support/scratch.js";
import { asked, at, CDN, expectKept, ours, theirs } from "../support/sites.js";
import { page, record, redirect, response, warcFile } from "../support/warc.js";

const served = (name: string, headers: string, body: string) =>
  record("response", SEED + name, Buffer.from(`HTTP/1.1 200 OK\r\n${headers}\r\n${body}`, "latin1"));
const HTML = "Content-Type: text/html\r\n";

test.each([
  ["HTML with no type", "a", "", "\n<!DOCTYPE html><p>Hello", true],
  ["HTML of an unknown type", "a", "Content-Type: unknown/unknown\r\n", "<TITLE>Hello</TITLE>", true],
  [
    "XHTML as XML",
    "a",
    "Content-Type: text/xml\r\n",
    '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"/>',
    true,
  ],
  ["words sent as HTML", "a", HTML, "[1] Hello", true],
  ["HTML at a script's address", "a.js", HTML, "<h1>The Node.js runtime</h1>", true],
  ["words with no type", "a", "", "Hello <b>you</b>", false],
  ["HTML sent as plain text", "a", "Content-Type: text/plain\r\n", "<html>", false],
  ["HTML sent as a download", "a", `${HTML}Content-Disposition: attachment; filename=a.html\r\n`, "<html>", false],
  ["a PNG sent as HTML", "a", HTML, "\x89PNG\r\n\x1a\n", false],
  ["a PDF sent as HTML", "a", HTML, "%PDF-1.4", false],
  ["JSON sent as HTML", "a", HTML, '[{"id": 1}]', false],
  ["a stylesheet sent as HTML", "a.css?v=2", HTML, "p { color: red }", false],
])("%s", async (_, name, headers, body, isPage) => {
  expect((await loadRecords([served(name, headers, body)])).pageUrls).toEqual(isPage ? [SEED + name] : []);
});

test("a seed that has only a Refresh header leads to its site", async () => {
  const door = record("response", "http://door.example/", `HTTP/1.1 200 OK\r\nRefresh: 0;URL='${SEED}'\r\n\r\n`);
  const pages = ours();
  await expectKept([door, ...pages], [door, ...pages], [], { seeds: ["http://door.example/"], method: "auto" });
});

test("a later bot check does not take the place of the page, in the result or in the page list", async () => {
  const home = page(SEED, "Chemistry", [..."abcdefgh"]);
  const check = at(10, page(SEED, "Just a moment", ["http://guard.example/"]));
  const { result, output } = await carve([home, check], {}, "site.wacz");
  expect(result.sites[0].pages[0].title).toBe("Chemistry");
  expect(readWacz(output).get("pages/pages.jsonl")!.toString()).toContain(
    '"ts":"2024-05-01T12:00:00Z","title":"Chemistry"',
  );
});

test("a body in a coding that cannot be undone gets a warning", async () => {
  const { codes } = await loadRecords([served("a", `${HTML}Content-Encoding: compress\r\n`, "\x1f\x9d\x90<")]);
  expect(codes).toEqual(["undecodable-body"]);
});

describe("seeds", () => {
  const seedsOf = async (records: Buffer[]) => (await inspect([warcFile(records)])).seeds.map(({ url }) => url);

  test("Heritrix's seed that redirects is one seed, though its target is marked too", async () => {
    const marked = (url: string) => record("metadata", url, "seed: \r\n");
    const start = "http://chem.example/";
    expect(await seedsOf([marked(SEED), redirect(start, SEED), marked(start), ...ours()])).toEqual([start]);
  });

  const check = page(`${CDN}challenge`, "Checking your browser");
  test.each([
    ["its request says so", [...asked(check, ["Sec-Fetch-Dest: iframe"]), page(SEED, "Home")]],
    ["it has a Referer", [...asked(check, [`Referer: ${SEED}`]), page(SEED, "Home")]],
    ["a page frames it", [check, ...ours(`<iframe src="${CDN}challenge"></iframe>`)]],
    ["no link touches it", [check, ...ours()]],
  ])("a frame that comes first is not guessed when %s", async (_, records) => {
    expect(await seedsOf(records)).toEqual([SEED]);
  });
});

test("a WACZ's routes and attachments stay in the page list, with their page", async () => {
  const shot = (url: string, seconds: number) =>
    at(
      seconds,
      response("file:///screenshot.png", url, { mime: "image/png", fields: { "WARC-Refers-To-Target-URI": url } }),
    );
  const listed = [
    { url: `${SEED}#/`, seed: true },
    { url: `${SEED}#/labs`, title: "Labs" },
    { url: "http://news.example/#/sport" },
    { url: "file:///screenshot.png", title: "Ours", ts: "2024-05-01T12:00:05Z" },
    { url: "file:///screenshot.png", title: "Theirs", ts: "2024-05-01T12:00:09Z" },
  ];
  const records = [page(SEED, "App"), shot(SEED, 5), ...theirs(), shot("http://news.example/", 9)];
  const input = await zip({
    "archive/a.warc.gz": Buffer.concat(records.map((bytes) => gzipSync(bytes))),
    "pages/pages.jsonl": listed.map((entry) => JSON.stringify(entry)).join("\n"),
  });
  const { output } = await carve([scratchFile("app.wacz", input)], {}, "site.wacz");
  const lines = readWacz(output).get("pages/pages.jsonl")!.toString().trimEnd().split("\n").slice(1);
  expect(lines.map((line) => JSON.parse(line)).map(({ url, title }) => [url, title])).toEqual([
    [SEED, "App"],
    [`${SEED}#/`, undefined],
    [`${SEED}#/labs`, "Labs"],
    ["file:///screenshot.png", "Ours"],
  ]);
});
