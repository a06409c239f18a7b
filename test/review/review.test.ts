import { describe, expect, test } from "@jest/globals";
import { detect, filter, type DetectOptions } from "../../src/index.js";
import { file, image, revisit } from "../support/carve.js";
import { CLUB, clubContents, clubPages, prose } from "../support/club.js";
import { urlOf } from "../support/sites.js";
import { redirect, response, warcFile } from "../support/warc.js";

const PAGES = clubPages(clubContents());
const LONG = Array.from({ length: 5 }, (_, at) => `<p>${prose(at)}</p>`).join("");

async function reviewOf(records: Buffer[], seeds = [CLUB], options: DetectOptions = {}) {
  const [{ seed, review }] = (await detect([warcFile(records)], { seeds, ...options })).sites;
  for (const { message } of review) expect(message).toContain(seed);
  return review.map(({ code }) => code);
}

const home = (html: string) => response(CLUB, html);

describe.each(["auto", "prefix"] as const)("with %s", (method) => {
  const everywhere = (html: string, ...paths: string[]) => paths.map((path) => response(CLUB + path, html));
  const searches = ["loans", "hotels", "flights", "cars", "jobs", "boats"].map(
    (word) => `<a href="/?q=${word}">${word}</a>`,
  );

  test.each([
    [
      "a page named after its domain",
      [home(`<title>Club.example steht zum Verkauf</title>${LONG}<a href="http://sale.example/">Kaufen</a>`)],
    ],
    ["a page whose text names its domain", [home(`<title>Buy it</title><p>club.example is for sale.</p>${LONG}`)]],
    [
      "a parking page with its terms",
      [
        home('<title>club.example</title><a href="/terms">Terms</a>'),
        response(`${CLUB}terms`, `<title>Terms</title>${LONG}`),
      ],
    ],
    ["a page of paid searches", [home(`<title>club.example</title>${searches.join("")}`)]],
    [
      "one page at every address",
      everywhere(`<title>Welcome</title>${LONG}<a href="/a">More</a>`, "", "a", "robots.txt"),
    ],
    ["a script that sends its reader on", [home('<script>location = "/lander"</script>')]],
    [
      "a bot check",
      [
        home('<title>Un momento</title><h1>Comprobando su navegador</h1><script src="/c.js"></script>'),
        file(`${CLUB}c.js`, "text/javascript"),
      ],
    ],
    [
      "a maintenance notice",
      [home('<title>Sorry</title><img src="/logo.png"><p>We will be back soon.</p>'), image(`${CLUB}logo.png`)],
    ],
    ["an error with status 200", [home(`<title>Error 503</title>${LONG}`)]],
  ])("%s is no site", async (_, records) => {
    expect(await reviewOf(records, [CLUB], { method })).toEqual(["no-site"]);
  });

  test.each([
    ["an ordinary site", PAGES],
    ["a site whose titles are its domain", clubPages(clubContents(), { name: "club.example", side: () => LONG })],
    ["a page with a number in its title", [home(`<title>Studio 404</title>${LONG}<p>Write to jo@club.example</p>`)]],
    [
      "a page in a script that needs few characters",
      [home(`<title>山田陶房</title>${"<p>京都の東山で三代続く窯元です。</p>".repeat(12)}`)],
    ],
    [
      "a site without its calendar",
      clubPages(clubContents(), {
        side: () => Array.from({ length: 31 }, (_, day) => `<a href="/diary/2024-05-${day + 1}/">x</a>`).join(""),
      }),
    ],
    ["a site of one page", [home(`<title>Rowing</title>${LONG}<a href="http://friends.example/">Friends</a>`)]],
    [
      "a gallery of one page",
      [home('<title>Boats</title><img src="a.png"><img src="b.png">'), image(`${CLUB}a.png`), image(`${CLUB}b.png`)],
    ],
    [
      "an application",
      [
        ...everywhere('<title>Rota</title><div id="app"></div><script src="/app.js"></script>', "", "robots.txt"),
        file(`${CLUB}app.js`, "text/javascript"),
      ],
    ],
    ["a splash page", [home('<title>Enter</title><a href="page-1.html">Enter</a>'), ...PAGES.slice(1)]],
    [
      "a wiki without its actions",
      clubPages(clubContents(), {
        side: (path) =>
          ["?do=edit", "?do=history"].map((action) => `<a href="/${path}${action}">x</a>`).join("") +
          `<a href="/Talk:${path}">x</a>`,
      }),
    ],
  ])("%s needs no look", async (_, records) => {
    expect(await reviewOf(records, [CLUB], { method })).toEqual([]);
  });

  test("a site of which little was captured is thin", async () => {
    expect(await reviewOf(PAGES.slice(0, 1), [CLUB], { method })).toEqual(["thin-capture"]);
    const refused = PAGES.slice(3).map((page) =>
      response(urlOf(page), "Slow down", { status: "429 Too Many Requests" }),
    );
    expect(await reviewOf([...PAGES.slice(0, 3), ...refused], [CLUB], { method })).toEqual(["thin-capture"]);
    const checks = PAGES.slice(1).map((page) =>
      response(urlOf(page), "<title>Wait</title>We are checking your browser."),
    );
    expect(await reviewOf([PAGES[0], ...checks], [CLUB], { method })).toEqual(["thin-capture"]);
    expect(await reviewOf(PAGES.slice(0, 9), [CLUB], { method })).toEqual([]);
  });
});

test.each([
  [`${CLUB}juniors/`, CLUB, true],
  [`${CLUB}juniors.html`, CLUB, true],
  ["http://juniors.club.example/", CLUB, true],
  [`${CLUB}juniors/`, `${CLUB}page-2.html`, true],
  ["http://old.example/", `${CLUB}page-2.html`, true],
  ["http://old.example/", CLUB, false],
  ["http://www.club.example/", CLUB, false],
  [`${CLUB}home/`, CLUB, false],
  [`${CLUB}renamed.html`, `${CLUB}page-2.html`, false],
  ["http://old.example/page-2.html", `${CLUB}page-2.html`, false],
])("a seed that redirects from %s to %s has left its site: %s", async (from, to, hasLeft) => {
  expect((await reviewOf([redirect(from, to), ...PAGES], [from])).includes("seed-left-site")).toBe(hasLeft);
});

test("so has one whose page only refreshes to the site above", async () => {
  const stub = response(`${CLUB}juniors/`, '<meta http-equiv="refresh" content="0;url=/">');
  expect(await reviewOf([stub, ...PAGES], [`${CLUB}juniors/`])).toContain("seed-left-site");
});

test("so has one that redirects to another seed, which itself is sound", async () => {
  const [old, records] = ["http://old.example/", [redirect("http://old.example/", CLUB), ...PAGES]];
  expect([await reviewOf(records, [old, CLUB]), await reviewOf(records, [CLUB, old])]).toEqual([
    ["seed-left-site"],
    [],
  ]);
});

test("detect and filter tell alike of missing originals", async () => {
  const crawl = [warcFile([...PAGES, revisit(`${CLUB}club.css`, file(`${CLUB}club.css`, "text/css"))])];
  const [detected, filtered] = [await detect(crawl), await filter(crawl, { dryRun: true })];
  expect(detected.sites[0].review).toEqual([
    { code: "missing-originals", message: expect.stringContaining("12 pages") },
  ]);
  expect(filtered.sites[0].review).toEqual(detected.sites[0].review);
});

test("a warning about one site names its seed", async () => {
  const loop = `${CLUB}a/b/a/b/a/b/a/b/`;
  const crawl = warcFile([
    ...clubPages({ ...clubContents(), [loop.slice(CLUB.length)]: "" }),
    redirect("http://old.example/", CLUB),
  ]);
  const { warnings } = await detect([crawl], { seeds: ["http://old.example/"], first: 99 });
  expect(warnings.map(({ code }) => code).sort()).toEqual(["likely-trap", "seed-moved", "too-few-pages"]);
  for (const warning of warnings) {
    expect(warning).toMatchObject({
      seed: "http://old.example/",
      message: expect.stringContaining("http://old.example/"),
    });
  }
});
