import { describe, expect, test } from "@jest/globals";
import { NONE } from "../../src/crawl/crawl.js";
import { load, loadRecords } from "../support/crawl.js";
import { idOf, page, record, redirect, response, warcFile } from "../support/warc.js";

const A = "http://a.example/";
const on = (day: number) => ({ fields: { "WARC-Date": `2024-05-0${day}T00:00:00Z` } });

describe("pages", () => {
  test("are the HTML responses and resources of status 200, less the crawler's own", async () => {
    const html = { "Content-Type": "text/html" };
    const { pageUrls, crawl } = await loadRecords([
      record("resource", `${A}z`, "<title>Z</title>", html),
      response(`<${A}x>`, "<title>X</title>", { mime: "application/xhtml+xml" }),
      response(`${A}gone`, "<title>Gone</title>", { status: "404 Not Found" }),
      response(`${A}paper.pdf`, "%PDF", { mime: "application/pdf" }),
      record("resource", `urn:dom:${A}z`, "<title>Rendered</title>", html),
      record("resource", "metadata://a.example/report.html", "<title>Report</title>", html),
      record("conversion", `${A}converted`, "<title>Converted</title>", html),
    ]);
    expect(pageUrls).toEqual([`${A}x`, `${A}z`]);
    expect([...crawl.pages.inCrawlOrder]).toEqual([1, 0]);
  });

  test("a URL captured as 502 and as 200 is one page, described from the 200", async () => {
    const failure = response(A, "<title>Bad gateway</title>", { status: "502 Bad Gateway", ...on(2) });
    const { pageUrls, titleOf } = await loadRecords([failure, response(A, "<title>Home</title>", on(1))]);
    expect([pageUrls, titleOf(A)]).toEqual([[A], "Home"]);
  });

  test("the latest capture with a body describes a page, and every capture adds links and assets", async () => {
    const { titleOf, linksOf, assetsOf } = await loadRecords([
      response(A, "", on(3)),
      response(A, '<title>New</title><a href="new"></a><img src="new.png">', on(2)),
      response(A, '<title>Old</title><a href="old"></a><a href="new"></a><img src="old.png">', on(1)),
      page(`${A}old`, "O"),
      page(`${A}new`, "N"),
    ]);
    expect(titleOf(A)).toBe("New");
    expect(linksOf(A)).toEqual([`${A}new`, `${A}old`]);
    expect(assetsOf(A)).toEqual([`${A}new.png`, `${A}old.png`]);
  });

  test("spellings of one address are one page, and each is listed", async () => {
    const spellings = [A, `${A}index.html`, "https://a.example/"];
    const { crawl } = await loadRecords(spellings.toReversed().map((url) => page(url, "Home", ["/"])));
    expect([crawl.pages.count, crawl.pages.url(0), crawl.pages.spellings(0)]).toEqual([1, A, spellings]);
    expect(crawl.links.ids).toHaveLength(0);
  });

  test("a spelling that only refreshes to another does not describe the page, and keeps its own title", async () => {
    const stub = response(A, '<meta http-equiv="refresh" content="0;URL=index.php">', on(2));
    const { pages } = (await loadRecords([stub, response(`${A}index.php`, "<title>Home\u3000</title>", on(1))])).crawl;
    expect([pages.title(0), pages.titles(0), pages.refresh(0)]).toEqual(["Home\u3000", [null, "Home\u3000"], NONE]);
  });

  test("an address that was only linked to keeps a real spelling", async () => {
    const links = ["https://b.example/x", "http://c.example/index.html"];
    const { addresses } = (await loadRecords([page(A, "Home", links)])).crawl;
    expect(Array.from(addresses.links(addresses.find(A)), (address) => addresses.url(address))).toEqual(links);
    expect(addresses.find("http://d.example/")).toBe(NONE);
  });

  test("a meta refresh leads to a page, through redirects", async () => {
    const splash = page(A, "Splash", [], '<meta http-equiv="refresh" content="0; url=go">');
    const { crawl, pageOf } = await loadRecords([splash, redirect(`${A}go`, "home"), page(`${A}home`, "Home")]);
    expect(crawl.pages.refresh(pageOf(A))).toBe(pageOf(`${A}home`));
  });

  test("a stylesheet gives assets, even when sent as plain text", async () => {
    const { assetsOf } = await loadRecords([
      response(`${A}css/main`, '@import "more.css";', { mime: "text/css" }),
      response(`${A}css/more.css?v=1`, "p { background: url(../dot.png) }", { mime: "text/plain" }),
    ]);
    expect([assetsOf(`${A}css/main`), assetsOf(`${A}css/more.css?v=1`)]).toEqual([
      [`${A}css/more.css`],
      [`${A}dot.png`],
    ]);
  });

  test("a user's own group is stored under any name", async () => {
    const custom = new Map([["__proto__", () => ["b", "a", "b"]]]);
    const { tokensOf } = await load([warcFile([page(A, "Home")])], { extraction: { groups: ["__proto__"] }, custom });
    expect(tokensOf(A, "__proto__")).toEqual([
      ["a", 1],
      ["b", 2],
    ]);
  });
});

describe("segments", () => {
  const first = response(A, "<title>Cut i", { fields: { "WARC-Segment-Number": "1" } });
  const continuation = (number: number, block: string, total?: string) =>
    record("continuation", A, block, {
      "WARC-Segment-Origin-ID": idOf(first),
      "WARC-Segment-Number": String(number),
      "WARC-Segment-Total-Length": total,
    });
  const [second, third] = [continuation(2, "n th"), continuation(3, "ree</title>", "86")];

  test("are joined in order, across files, and stand together", async () => {
    const { titleOf, crawl, codes } = await loadRecords([third], [first], [second]);
    expect([titleOf(A), [...crawl.records.capture(0)], codes]).toEqual(["Cut in three", [0, 1, 2], []]);
  });

  test.each([
    ["number 2", [first, third]],
    ["number 3", [first, second]],
    ["the first", [second]],
  ])("a warning says that %s is missing", async (lack, records) => {
    const { warnings } = await loadRecords(records);
    expect(warnings).toMatchObject([{ code: "missing-segment", message: expect.stringContaining(lack) }]);
  });
});
