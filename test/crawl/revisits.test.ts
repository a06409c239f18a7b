import { describe, expect, test } from "@jest/globals";
import { NONE } from "../../src/crawl/crawl.js";
import { load, loadRecords, revisit } from "../support/crawl.js";
import { digest, idOf, page, redirect, response, warcFile } from "../support/warc.js";

const [A, B] = ["http://a.example/", "http://b.example/old/"];
const OK = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n";
const BODY = '<title>Shared</title><a href="next"></a><img src="logo.png">';
const day = (number: number) => `2024-05-0${number}T00:00:00Z`;
const on = (number: number) => ({ fields: { "WARC-Date": day(number) } });

describe("a page that is only a revisit has the original's body, read from its own URL", () => {
  const original = response(B, BODY, on(1));
  test.each([
    ["id", { "WARC-Refers-To": idOf(original) }, OK],
    ["URL and date", { "WARC-Refers-To-Target-URI": `<${B}>`, "WARC-Refers-To-Date": "2024-05-01T00:00:00.250Z" }, OK],
    ["digest", { "WARC-Payload-Digest": digest(BODY).replace("sha256", "SHA-256") }, OK],
    ["digest, though the block is empty", { "WARC-Payload-Digest": digest(BODY) }, ""],
    ["digest, where the id is unknown", { "WARC-Refers-To": "<urn:x>", "WARC-Payload-Digest": digest(BODY) }, OK],
  ])("found in a later file by %s", async (_, fields, head) => {
    const { crawl, titleOf, linksOf, assetsOf, codes } = await loadRecords(
      [revisit(A, fields, head), page(`${A}next`, "Next")],
      [response(B, "<title>Later</title>", on(2)), original],
    );
    expect([crawl.records.original(0), crawl.records.status(0), codes]).toEqual([3, 200, []]);
    expect([titleOf(A), linksOf(A), assetsOf(A)]).toEqual(["Shared", [`${A}next`], [`${A}logo.png`]]);
  });
});

test("a stylesheet that is only a revisit loads assets from beside its own URL", async () => {
  const original = response(`${B}s.css`, "p { background: url(dot.png) }", { mime: "text/css" });
  const { assetsOf } = await loadRecords([original, revisit(`${A}s.css`, { "WARC-Refers-To": idOf(original) })]);
  expect([assetsOf(`${A}s.css`), assetsOf(`${B}s.css`)]).toEqual([[`${A}dot.png`], [`${B}dot.png`]]);
});

test("many revisits of one URL are parsed once", async () => {
  const original = response(B, BODY);
  const parsed: string[] = [];
  const custom = new Map([["spy", ({ url }: { url: string }) => (parsed.push(url), [])]]);
  const revisits = [1, 3, 2].map((number) =>
    revisit(A, { "WARC-Refers-To": idOf(original), "WARC-Date": day(number) }),
  );
  const { titleOf } = await load([warcFile([original, ...revisits])], { extraction: { groups: ["spy"] }, custom });
  expect([parsed, titleOf(A)]).toEqual([[B, A], "Shared"]);
});

test("a revisit's own status decides whether it is a page", async () => {
  const same = { "WARC-Payload-Digest": digest(BODY) };
  const { pageUrls, titleOf } = await loadRecords([
    response(B, BODY, { status: "404 Not Found" }),
    revisit(A, same, OK),
    revisit(`${A}gone`, same, OK.replace("200", "410")),
  ]);
  expect([pageUrls, titleOf(A)]).toEqual([[A], "Shared"]);
});

test("of several copies of a payload, the one at the revisit's own address is its original", async () => {
  const records = [response(A, BODY), response(B, BODY), revisit(B, { "WARC-Payload-Digest": digest(BODY) })];
  expect((await loadRecords(records)).crawl.records.original(2)).toBe(1);
});

test("a not-modified revisit goes to the latest earlier success, never to an empty payload's digest", async () => {
  const fields = {
    "WARC-Profile": "<http://netpreserve.org/warc/1.0/revisits/server-not-modified>",
    "WARC-Payload-Digest": digest(""),
    "WARC-Date": day(4),
  };
  const { records } = (
    await loadRecords([
      response(B, ""),
      response(A, "second", on(2)),
      response(A, "first", on(1)),
      response(A, "busy", { status: "503 Busy", ...on(3) }),
      response(A, "later", on(5)),
      revisit(A, fields, "HTTP/1.1 304 Not Modified\r\n\r\n"),
    ])
  ).crawl;
  expect([records.original(5), records.status(5), records.mime(5)]).toEqual([1, 200, "text/html"]);
});

test("a revisit of a redirect redirects: by its own header, or else by the original's", async () => {
  const original = redirect(B, "http://c.example/");
  const named = { "WARC-Refers-To": idOf(original) };
  const { landingOf } = await loadRecords([
    original,
    revisit(`${A}bare`, named),
    revisit(`${A}own`, named, "HTTP/1.1 302 Found\r\nLocation: /here\r\n\r\n"),
  ]);
  expect([landingOf(`${A}bare`), landingOf(`${A}own`)]).toEqual(["http://c.example/", `${A}here`]);
});

test("a revisit of a revisit gets the record with the payload, and a circle of them gets none", async () => {
  const original = response(B, BODY);
  const middle = revisit(`${A}1`, { "WARC-Refers-To": idOf(original) });
  const { crawl, codes } = await loadRecords([
    revisit(`${A}2`, { "WARC-Refers-To": idOf(middle) }),
    middle,
    original,
    revisit(`${A}x`, { "WARC-Record-ID": "<urn:x>", "WARC-Refers-To": "<urn:y>" }),
    revisit(`${A}y`, { "WARC-Record-ID": "<urn:y>", "WARC-Refers-To": "<urn:x>" }),
  ]);
  expect([0, 1, 2, 3, 4].map((record) => crawl.records.original(record))).toEqual([2, 2, NONE, NONE, NONE]);
  expect(codes).toEqual(["missing-original", "missing-original"]);
});

test("a revisit with no original is still a page if its header says so, with a warning", async () => {
  const { pageUrls, titleOf, warnings } = await loadRecords([revisit(A, { "WARC-Payload-Digest": digest(BODY) }, OK)]);
  expect([pageUrls, titleOf(A)]).toEqual([[A], null]);
  expect(warnings).toMatchObject([{ code: "missing-original", offset: 0, message: expect.stringContaining(A) }]);
});
