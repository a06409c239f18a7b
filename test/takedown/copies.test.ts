import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { remove, verify } from "../../src/index.js";
import { carve, file, image, overrides, revisit, SEED } from "../support/carve.js";
import { record, response, warcFile } from "../support/warc.js";
import { ANN, blogPage, paragraphs, REST, STORY, takeDown } from "./support.js";

const ann = blogPage(ANN, "Ann Müller", paragraphs(STORY));
const COPY = `${SEED}copy`;
const copiesIn = async (...records: Buffer[]) => (await takeDown([...REST, ann, ...records], [ANN])).copies;

const hex = (character: string) => character.charCodeAt(0).toString(16);
const ESCAPES = {
  html: (text: string) =>
    text
      .replace(/&/g, "&amp;")
      .replace(/</g, "&lt;")
      .replace(/>/g, "&gt;")
      .replace(/"/g, "&quot;")
      .replace(/ü/g, "&uuml;"),
  numeric: (text: string) => text.replace(/[^ a-m]/g, (character) => `&#x${hex(character)};`),
  json: (text: string) =>
    JSON.stringify(text)
      .replace(/\//g, "\\/")
      .replace(/[^ -~]/g, (character) => `\\u${hex(character).padStart(4, "0")}`),
  safeJson: (text: string) => JSON.stringify(text).replace(/[<>&]/g, (character) => `\\u00${hex(character)}`),
  cdata: (text: string) => `<![CDATA[${text}]]>`,
  url: encodeURIComponent,
};

describe("a copy is found", () => {
  test("under any three escapes, whatever is done to its spaces, case and markup", async () => {
    const markup = fc.array(
      fc.constantFrom(" ", "\n  ", "&nbsp;", " <b>", "</b> ", '<br class="x"/>', ' <a href="/x/y?z=1">'),
      { minLength: 20, maxLength: 20 },
    );
    const escapes = fc.array(fc.constantFrom(...Object.values(ESCAPES)), { maxLength: 3 });
    const check = async (gaps: string[], chain: ((text: string) => string)[], isLoud: boolean) => {
      const words = (isLoud ? STORY[0].toUpperCase() : STORY[0].normalize("NFD")).replace("&", "&amp;").split(" ");
      const html = words.map((word, at) => word + gaps[at]).join("");
      expect(
        await copiesIn(
          file(
            COPY,
            "application/json",
            chain.reduce((text, escape) => escape(text), html),
          ),
        ),
      ).toEqual([COPY]);
    };
    await fc.assert(fc.asyncProperty(markup, escapes, fc.boolean(), check), { seed: 14, numRuns: 30 });
  });

  test.each<[string, Buffer]>([
    [
      "in a feed's excerpt",
      file(COPY, "application/rss+xml", `<rss><description>${STORY[1].slice(0, 55)} [&#8230;]</description></rss>`),
    ],
    ["quoted on a page", blogPage(COPY, "Gossip", `<p>We hear this: ${STORY[1]} Good for her.</p>`)],
    ["in an attribute", blogPage(COPY, "Gossip", `<div data-card="${STORY[1]}"></div>`)],
    ["in a script", file(COPY, "text/javascript", `if(a<b){index.add({text:'${STORY[1]}'})}`)],
    ["on an error page", response(COPY, `<p>${STORY[1]}`, { status: "404 Not Found" })],
    [
      "in a compressed body",
      response(COPY, gzipSync(STORY[1]), { mime: "text/plain", headers: "Content-Encoding: gzip\r\n" }),
    ],
    [
      "in Latin-1",
      file(
        COPY,
        "text/xml",
        Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?><a>${STORY[0].slice(0, 52)}</a>`, "latin1"),
      ),
    ],
    ["in UTF-16", file(COPY, "text/plain", Buffer.from(`\ufeff${STORY[1]}`, "utf16le"))],
    ["in a conversion", record("conversion", COPY, STORY[1], { "Content-Type": "text/plain" })],
  ])("%s", async (_, holder) => {
    expect(await copiesIn(holder)).toEqual([COPY]);
  });

  test.each([
    ["Chinese", "她在五月离开了实验室，现在在北方的一个渔村教孩子们吹玻璃。"],
    ["Russian", "В мае она ушла из лаборатории и теперь учит детей выдувать стекло."],
    ["a few words", "Ann is on leave until May."],
  ])("of %s", async (_, text) => {
    const { copies } = await takeDown(
      [...REST, blogPage(ANN, "Ann", `<p>${text}</p>`), file(COPY, "application/json", ESCAPES.json(text))],
      [ANN],
    );
    expect(copies).toEqual([COPY]);
  });

  test("on every listing of a small blog, and at each address that repeats one", async () => {
    const teaser = `<main><h2><a href="${ANN}">Ann</a></h2><p>${STORY[0]}</p></main>`;
    const urls = ["people/", "people/page/2/", "tag/glass/"].map((path) => SEED + path);
    const listings = urls.map((url) => blogPage(url, url, teaser));
    const article = blogPage(ANN, "Ann", `<main>${paragraphs(STORY)}</main>`);
    const { copies } = await takeDown([...REST, article, ...listings, revisit(COPY, listings[0])], [ANN]);
    expect(copies).toEqual([COPY, ...urls]);
  });

  test("of a page that scripts draw, by the text that the crawler saw", async () => {
    const shell = response(ANN, "<title>App</title><div id=app></div>");
    const seen = record("resource", `urn:text:${ANN}`, STORY.join("\n"), { "Content-Type": "text/plain" });
    expect(
      (await takeDown([...REST, shell, seen, file(COPY, "application/json", JSON.stringify(STORY))], [ANN])).copies,
    ).toEqual([COPY]);
  });

  test("of a file, by its bytes, however they are sent and whatever digests the records state", async () => {
    const bytes = Buffer.concat([Buffer.from("%PDF-"), randomBytes(300)]);
    const again = response(COPY, gzipSync(bytes), {
      mime: "application/pdf",
      headers: "Content-Encoding: gzip\r\n",
      fields: { "WARC-Payload-Digest": undefined },
    });
    const crawl = [
      ...REST,
      blogPage(ANN, "Ann", '<a href="cv.pdf">CV</a>'),
      file(`${ANN}cv.pdf`, "application/pdf", bytes),
      again,
    ];
    for (const url of [ANN, `${ANN}cv.pdf`]) {
      const { result } = await takeDown(crawl, [url]);
      expect(result.copies).toEqual([{ url: COPY, of: `${ANN}cv.pdf`, reason: "payload", text: "" }]);
      expect(result.unsearched).toEqual([COPY]);
    }
  });

  test("by any number of threads alike", async () => {
    const filler = Array.from({ length: 9 }, (_, at) =>
      file(`${SEED}${at}.txt`, "text/plain", `${randomBytes(1 << 20).toString("base64")} ${at % 4 ? "" : STORY[1]}`),
    );
    const crawl = warcFile([...REST, ann, ...filler], "crawl.warc");
    const [one, two] = await Promise.all([1, 2].map((jobs) => remove([crawl], { urls: [ANN], dryRun: true, jobs })));
    expect(one.copies.map(({ url }) => url)).toEqual([0, 4, 8].map((at) => `${SEED}${at}.txt`));
    expect(two).toEqual(one);
  });

  test("under an override too, in the site's own records", async () => {
    const feed = file(`${SEED}feed/`, "application/rss+xml", `<rss>${STORY[1]}</rss>`);
    const outside = file("http://other.example/feed/", "application/rss+xml", `<rss>${STORY[1]}</rss>`);
    const { result, codes } = await carve(
      [...REST, ann, feed, response("http://other.example/", "<p>Other"), outside],
      { overrides: overrides(`${ANN},out`) },
    );
    expect(result.copies).toMatchObject([{ seed: SEED, url: `${SEED}feed/`, of: ANN, reason: "text" }]);
    expect(codes).toEqual(["copies-kept"]);
  });
});

describe("no copy is", () => {
  test("what the site repeats, even where it is one of several in the archive; the result lists that text", async () => {
    const others = Array.from({ length: 9 }, (_, at) =>
      response(`http://uni.example/physics/${at}.html`, `<title>Physics ${at}</title>`),
    );
    const { result } = await takeDown([...REST, ann, ...others], [ANN]);
    expect(result).toMatchObject({
      copies: [],
      mentions: [],
      repeated: [{ of: ANN, text: expect.stringMatching(/^The Department of Chemistry is a/) }],
    });
  });

  test("a title, an address or a turn of phrase, which are mentions", async () => {
    const holders = [
      blogPage(`${SEED}staff/`, "Staff", "<td>Ann Müller</td>"),
      file(`${SEED}sitemap.xml`, "application/xml", `<urlset><loc>${ANN}</loc></urlset>`),
      blogPage(`${SEED}bob/`, "Bob", `<p>Bob ${STORY[0].slice(11, 88)} wait for his grant.</p>`),
    ];
    const { result } = await takeDown([...REST, ann, ...holders], [ANN]);
    expect(result.copies).toEqual([]);
    expect(result.mentions.map(({ url }) => url)).toEqual(["staff/", "sitemap.xml", "bob/"].map((path) => SEED + path));
  });

  test("a post, when a listing of it is removed", async () => {
    const teasers = STORY.map((line, at) => `<h2><a href="${SEED}${at}/">Post ${at}</a></h2><p>${line}</p>`);
    const posts = STORY.map((line, at) => blogPage(`${SEED}${at}/`, `Post ${at}`, `<p>${line}</p>`));
    const { copied } = await takeDown(
      [...REST, ...posts, blogPage(`${SEED}tag/`, "Tag", teasers.join(""))],
      [`${SEED}tag/`],
      { copies: true },
    );
    expect(copied).toEqual([...REST, ...posts]);
  });

  test("a library or a counter's dot that other pages load from another address", async () => {
    const loads = (name: string) => [
      blogPage(`${SEED}${name}/`, name, `<script src="lib.js"></script><img src="/count?page=${name}">`),
      file(`${SEED}${name}/lib.js`, "text/javascript", "function library() {}"),
      file(`http://uni.example/count?page=${name}`, "image/gif", "GIF89a dot"),
    ];
    const { result } = await takeDown([...REST, ...loads("a"), ...loads("b")], [`${SEED}a/`]);
    expect([result.removed.length, result.copies]).toEqual([3, []]);
  });
});

test("with copies, the captures that hold one go with what only they use, and the result says what that breaks", async () => {
  const feed = (text: string, date: string) =>
    response(`${SEED}feed/`, `<rss>${text}</rss>`, { mime: "application/rss+xml", fields: { "WARC-Date": date } });
  const [before, after] = [feed("Nothing yet", "2024-01-01T00:00:00Z"), feed(STORY[1], "2024-06-01T00:00:00Z")];
  const gossip = [
    blogPage(`${SEED}gossip/`, "Gossip", `<p>${STORY[1]}</p><img src="ann.png">`),
    image(`${SEED}gossip/ann.png`),
  ];
  const lab = blogPage(`${SEED}lab/`, "Lab", `<a href="${SEED}gossip/">Gossip</a>`);
  const { result, copied, reasons, codes, output, inputs } = await takeDown(
    [...REST, lab, ann, before, after, ...gossip],
    [ANN],
    { copies: true },
  );
  expect(copied).toEqual([...REST, lab, before]);
  expect(reasons).toEqual({
    [ANN]: "named",
    [`${SEED}feed/`]: "copy",
    [`${SEED}gossip/`]: "copy",
    [`${SEED}gossip/ann.png`]: "only-used",
  });
  expect([result.copies, codes]).toEqual([[], []]);
  expect(result.broken).toContainEqual({ url: `${SEED}gossip/`, linkedFrom: [`${SEED}lab/`], usedBy: [] });
  expect(await verify([output], { against: inputs })).toMatchObject({ ok: true });
});

describe("on a site of a few pages", () => {
  const feed = file(`${SEED}feed/`, "application/rss+xml", `<rss><link>${ANN}</link><p>${STORY[0]}</p></rss>`);

  test("a post is a copy though every other page lists it", async () => {
    const urls = ["", "author/", "category/"].map((path) => SEED + path);
    const listings = urls.map((url) => blogPage(url, url, `<h2><a href="${ANN}">Ann</a></h2><p>${STORY[0]}</p>`));
    expect((await takeDown([ann, ...listings, feed], [ANN])).copies).toEqual([...urls, `${SEED}feed/`]);
  });

  test("a footer is none though one page lacks it", async () => {
    const { result } = await takeDown([ann, ...REST.slice(0, -1), response(`${SEED}old.html`, "<p>Old")], [ANN]);
    expect([result.copies, result.repeated[0].pages.length]).toEqual([[], 4]);
  });

  test("a feed mentions a post that is in every side bar, and has no text", async () => {
    const pages = ["", "a/", "b/"].map((path) =>
      blogPage(SEED + path, path, `<aside><a href="${ANN}">Ann</a></aside>`),
    );
    const { result } = await takeDown([blogPage(ANN, "Ann"), ...pages, feed], [ANN]);
    expect(result.mentions).toMatchObject([{ url: `${SEED}feed/`, of: ANN }]);
  });
});

test("a table of short cells, and a page's JSON, are looked for", async () => {
  const table = "<table><tr><th>Born<td>3 May 1971<tr><th>Phone<td>0151 555 0199<tr><th>Street<td>4 Mill Lane</table>";
  const data = `<script type="application/ld+json">${JSON.stringify({ bio: STORY[1] })}</script>`;
  const holders = [blogPage(`${SEED}staff/`, "Staff", table), file(COPY, "application/json", JSON.stringify(STORY))];
  const { result } = await takeDown([...REST, blogPage(ANN, "Ann", table, data), ...holders], [ANN]);
  expect(result.mentions).toMatchObject([{ url: `${SEED}staff/` }, { url: COPY }]);
});

test("a stylesheet that a prefix names is no copy in another folder", async () => {
  const sheets = ["a", "b"].map((name) => file(`${SEED}${name}/s.css`, "text/css", "p { color: red }"));
  const { copied, result } = await takeDown([...REST, ...sheets], [`${SEED}a/*`], { copies: true });
  expect([copied.at(-1), result.mentions[0].url]).toEqual([sheets[1], `${SEED}b/s.css`]);
});
