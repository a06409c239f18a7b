import { describe, expect, test } from "@jest/globals";
import { carve, file, image, overrides, SEED, stylesheet } from "../support/carve.js";
import { sitecarve } from "../support/cli.js";
import { asked, at, CDN, expectKept, HOST, OTHER, ours, theirs, urlOf, withField } from "../support/sites.js";
import { idOf, page, record, redirect, response, warcFile } from "../support/warc.js";

const script = (url: string, code = "") => file(url, "text/javascript", code);
const json = (url: string, value: unknown = {}) => file(url, "application/json", JSON.stringify(value));
const WGET = "User-Agent: Wget/1.21";

/** A file that an outside page has the stronger claim to, so that only the evidence under test can keep it. */
const loadedOutside = (...files: Buffer[]) => [
  ...theirs(files.map((each) => `<img src="${urlOf(each)}">`).join("")),
  ...files,
];

describe("the crawler's notes", () => {
  test("WARC-Page-ID ties files and frames to their page, but not the page that a click led to", async () => {
    const under = (id: string, ...records: Buffer[]) => records.map((bytes) => withField(bytes, "WARC-Page-ID", id));
    const [home, data, frame, away] = under(
      "1",
      ours()[0],
      json(`${CDN}a.json`),
      page(`${CDN}map`, "Map"),
      redirect(`${CDN}go`, OTHER),
    );
    const [news, scores] = under("2", theirs()[1], json(`${CDN}b.json`));
    const crawl = [...asked(frame, [`Referer: ${HOST}`]), news, data, scores, home];
    crawl.push(...asked(away, [`Referer: ${HOST}`, "Sec-Fetch-Dest: document"]));
    const { rowOf } = await expectKept(crawl, [data, frame], [news, scores, away]);
    expect([rowOf(data), rowOf(scores)]).toMatchObject([
      { decision: "kept", evidence: "notes", user: SEED },
      { decision: "dropped", evidence: "notes", user: OTHER },
    ]);
  });

  test("a page's list names a POST by its body, and another site's question to that endpoint is dropped", async () => {
    const post = (query: string, origin: string) =>
      asked(json(`${CDN}graphql`, query), [`Referer: ${origin}`, "Content-Type: application/json"], {
        method: "POST",
        body: JSON.stringify({ query }),
      });
    const [staff, sport] = [post("staff", OTHER), post("sport", OTHER)];
    const urls = { [`${CDN}graphql?__wb_method=POST&query=staff`]: {} };
    const list = record("resource", `urn:pageinfo:${SEED}`, JSON.stringify({ urls }));
    await expectKept([...ours(), list, ...theirs(), ...staff, ...sport], staff, sport);
  });

  test.each([
    ["X =JS_MISC", true],
    ["I =INFERRED_MISC", true],
    ["M =MANIFEST_MISC", false],
  ])("Heritrix's outlink %s keeps a file: %s", async (hop, isKept) => {
    const [pages, gif] = [ours(), image(`${CDN}over.gif`)];
    const notes = record("metadata", SEED, `outlink: ${urlOf(gif)} ${hop}\r\n`, {
      "WARC-Concurrent-To": idOf(pages[0]),
    });
    await expectKept([...pages, notes, ...loadedOutside(gif)], isKept ? [gif] : [], isKept ? [] : [gif]);
  });

  test("Brozzler's and Scoop's records go with their page, even where their URLs are the same", async () => {
    const about = (url: string) => [
      ...["youtube-dl:00001:", "screenshot:", "thumbnail:"].map((prefix) => record("resource", prefix + url, url)),
      record("metadata", `youtube-dl:${url}`, JSON.stringify({ url: `${CDN}${url.length}.mp4` })),
      file(`${CDN}${url.length}.mp4`, "video/mp4"),
      response("file:///provenance-summary.html", `<title>${url}</title>`, {
        fields: { "WARC-Refers-To-Target-URI": url },
      }),
    ];
    const [own, others] = [about(SEED), about(OTHER)];
    const { result } = await expectKept([...ours(), ...others, ...theirs(), ...own], own, others);
    expect(result.pageCount).toBe(4);
  });
});

describe("references", () => {
  test.each([
    ["an import map", '<script type="importmap">{"imports": {"a": "//cdn.example/a.js"}}</script>', "a.js"],
    ["another escape", `<img src="${CDN}Quay%2C_1900.png">`, "Quay,_1900.png"],
    ["another order of parameters", `<script src="${CDN}load?b=1%7C2&a=3"></script>`, "load?a=3&b=1|2"],
    ["another version", `<script src="${CDN}app.js?ver=2"></script>`, "app.js?ver=1"],
    ["a cache buster", `<script src="${CDN}feed?_=222&id=4"></script>`, "feed?id=4&_=111"],
  ])("%s finds its capture", async (_, markup, name) => {
    const asset = script(CDN + name);
    const { rowOf, result } = await expectKept([...ours(markup), ...loadedOutside(asset)], [asset]);
    expect([rowOf(asset).evidence, result.assets]).toEqual(["reference", { kept: 1, neverCrawled: [], removed: [] }]);
  });

  test("a capture that only shares its path is kept for the viewer, and the asset still counts as never crawled", async () => {
    const other = image(`${CDN}photo?id=7`);
    const { result } = await expectKept([...ours(`<img src="${CDN}photo?id=5">`), ...loadedOutside(other)], [other]);
    expect(result.assets).toMatchObject({ kept: 0, neverCrawled: [`${CDN}photo?id=5`] });
  });

  test("a Link header loads what a <link> would", async () => {
    const [sheet, font] = [stylesheet(`${CDN}a,b.css`, ""), file(`${CDN}a.woff2`, "font/woff2")];
    const headers = `Link: <${OTHER}>; rel=canonical, <${urlOf(sheet)}>; as=style; rel="preload"\r\nLink: <//cdn.example/a.woff2>;rel=preload\r\n`;
    await expectKept([response(SEED, "<p>Home", { headers }), ...loadedOutside(sheet, font)], [sheet, font]);
  });

  test("a frame brings the page that it refreshes to", async () => {
    const frames = [page(`${CDN}a`, "A", [], '<meta http-equiv="refresh" content="0; url=b">'), page(`${CDN}b`, "B")];
    await expectKept([...ours(`<iframe src="${CDN}a"></iframe>`), ...theirs(), ...frames], frames);
  });

  // "й" is E9 in windows-1251 and D0 B9 in UTF-8.
  test.each([
    ["a browser", "%D0%B9.png?q=%E9"],
    ["a crawler that uses UTF-8", "%D0%B9.png?q=%D0%B9"],
    ["a crawler that uses the page's bytes", "%E9.png?q=%E9"],
  ])("a URL in a charset that is declared late, as %s escapes it", async (_, name) => {
    const markup = `<!--${" ".repeat(2000)}--><meta charset="windows-1251"><img src="${CDN}\xe9.png?q=\xe9">`;
    const picture = image(CDN + name);
    const home = response(SEED, Buffer.from(markup, "latin1"), { mime: "text/html" });
    await expectKept([home, ...loadedOutside(picture)], [picture]);
  });
});

describe("mentions", () => {
  test.each([
    ["an inline script", `<script>load("${CDN}a/b.png")</script>`],
    ["escaped JSON", String.raw`<script>x = {"u":"http:\/\/cdn.example\u002Fa\/b.png"}</script>`],
    ["two joined strings", `<script>load("${CDN}a/" + 'b.png')</script>`],
    ["a folder and a name", `<script>const root = "${CDN}a/"; load(root + "b.png")</script>`],
    ["a template's end", `<script src="${CDN}app.js"></script><script>load(\`\${root}/a/b.png\`)</script>`],
    ["an event handler", `<p onmouseover="swap('//cdn.example/a/b.png')">`],
    ["JSON in an attribute", `<p data-slides="[&quot;${CDN}a/b.png&quot;]">`],
    ["a gallery's rel", `<a rel="${CDN}a/b.png">`],
    ["a tooltip", `<a title="<img src=${CDN}a/b.png>">`],
    ["markup that waits in a textarea", `<textarea hidden><img src="${CDN}a/b.png"></textarea>`],
    ["a player's variables", `<embed flashvars="image=${CDN}a/b.png&amp;auto=1">`],
    ["an escaped parameter", `<embed flashvars="image=${encodeURIComponent(`${CDN}a/b.png`)}">`],
    ["a list", `<p data-slides="${CDN}a/b.png,${CDN}a/d.png">`],
    ["a javascript: link", `<a href="javascript:show('${CDN}a/b.png')">`],
  ])("%s names a file", async (_, markup) => {
    const [wanted, other] = [image(`${CDN}a/b.png`), image(`${CDN}a/c.png`)];
    const crawl = [...ours(markup), script(`${CDN}app.js`), ...loadedOutside(wanted, other)];
    expect((await expectKept(crawl, [wanted], [other])).rowOf(wanted).evidence).toBe("mention");
  });

  test.each([
    ["a playlist", "audio/x-mpegurl", '#EXTM3U\n#EXT-X-MAP:URI="parts/1"\n'],
    ["a playlist of no stated type", "application/octet-stream", "#EXTM3U\n#EXTINF:4,\nparts/1\n"],
    ["an SVG", "image/svg+xml", '<svg><image href="./parts/1"/></svg>'],
    ["a manifest", "application/manifest+json", '{"icons": [{"src": "/film/parts/1"}]}'],
    ["JSON sent as HTML", "text/html", '{"next": "../film/parts/1"}'],
  ])("%s names a file from its own folder", async (_, mime, text) => {
    const [holder, part] = [file(`${CDN}film/all`, mime, text), image(`${CDN}film/parts/1`)];
    await expectKept([...ours(`<embed src="${urlOf(holder)}">`), holder, ...loadedOutside(part)], [holder, part]);
  });

  test.each([
    ["in UTF-16", "text/javascript", Buffer.from(`\ufeffload("${CDN}a.png")`, "utf16le")],
    ["with a control character", "text/javascript", `split("\x01"); load("${CDN}a.png")`],
    ["sent as HTML", "text/html", `document.write("<img src=\\"${CDN}a.png\\">")`],
  ])("a script %s names a file", async (_, mime, code) => {
    const [app, picture] = [response(`${SEED}app`, code, { mime }), image(`${CDN}a.png`)];
    await expectKept([...ours('<script src="app"></script>'), app, ...loadedOutside(picture)], [app, picture]);
  });

  test("a mentioned piece of HTML is kept, with its picture", async () => {
    const piece = [response(`${HOST}parts/menu.html`, '<p><img src="menu.png">'), image(`${HOST}parts/menu.png`)];
    await expectKept([...ours('<script>load("/parts/menu.html")</script>'), ...theirs(), ...piece], piece);
  });

  test("a host's feed does not bring the pictures of other sites' articles", async () => {
    const picture = image(`${HOST}physics/a.png`);
    const feed = file(`${HOST}feed`, "text/xml", `<?xml version="1.0"?><rss><url>${urlOf(picture)}</url></rss>`);
    await expectKept(
      [...ours('<link rel="alternate" href="/feed">'), feed, ...loadedOutside(picture)],
      [feed],
      [picture],
    );
  });

  test("a script on another host names a file from its page's folder", async () => {
    const [app, data] = [script(`${CDN}app.js`, 'fetch("../api/term")'), json(`${HOST}api/term`)];
    await expectKept([...ours(`<script src="${urlOf(app)}"></script>`), app, ...loadedOutside(data)], [data]);
  });

  test("a mentioned page is a link, and a sitemap's files are not the site's", async () => {
    const [pdf, others] = [file(`${OTHER}a.pdf`), theirs()];
    const sitemap = file(`${SEED}sitemap.xml`, "text/xml", `<urlset><url><loc>${urlOf(pdf)}</loc></url></urlset>`);
    await expectKept(
      [...ours(`<script>go("${OTHER}")</script>`), sitemap, ...others, pdf],
      [sitemap],
      [...others, pdf],
    );
  });

  test("a broken link's error page brings its assets, and a missing image's does not", async () => {
    const missing = (name: string) =>
      response(SEED + name, `<img src="${CDN}${name}.gif">`, { status: "404 Not Found" });
    const [shown, unseen] = [image(`${CDN}staff.gif`), image(`${CDN}a.png.gif`)];
    const crawl = [ours('<img src="a.png">')[0], missing("staff"), missing("a.png"), ...loadedOutside(shown, unseen)];
    await expectKept(crawl, [shown], [unseen]);
  });

  test("what a script loaded for an outside page is kept for the site that has that script too", async () => {
    const map = script(`${CDN}map.js`, 'tiles("//{s}.tiles.example/{z}/{x}.png")');
    const tag = `<script src="${urlOf(map)}"></script>`;
    const [tile, chunk] = [image("http://b.tiles.example/3/4.png"), script(`${CDN}7f3a.js`)];
    const crawl = (markup: string) => [
      ...ours(markup),
      ...theirs(tag),
      map,
      ...[tile, chunk].flatMap((each) => asked(each, [`Referer: ${OTHER}`])),
    ];
    await expectKept(crawl(tag), [tile, chunk]);
    await expectKept(crawl(""), [], [tile, chunk]);
  });
});

describe("requests", () => {
  test("a Referer counts though an outside page names the file", async () => {
    const chart = script(`${CDN}chart.js`);
    const crawl = [
      ...ours(),
      ...asked(chart, [`Referer: ${SEED}`]),
      ...theirs(`<script src="${urlOf(chart)}"></script>`),
    ];
    expect((await expectKept(crawl, [chart])).rowOf(chart)).toMatchObject({ evidence: "request", user: SEED });
  });

  test("a bare origin stands for the pages of its host that were open at the time", async () => {
    const [early, late, foreign] = [at(3, json(`${CDN}1`)), at(603, json(`${CDN}2`)), at(3, json(`${CDN}3`))];
    const requests = [
      ...asked(early, [`Referer: ${HOST}`]),
      ...asked(late, [`Referer: ${HOST}`]),
      ...asked(foreign, [`Referer: ${OTHER}`]),
    ];
    const crawl = [
      ...requests,
      ...ours(),
      at(2, page(`${HOST}physics/`, "Physics")),
      ...theirs().map((each) => at(600, each)),
    ];
    await expectKept(crawl, [early], [late, foreign]);
  });

  test("wget's Referer is the very page, and it also sends one for a link", async () => {
    const [banner, next] = [image(`${CDN}banner.png`), page(`${HOST}next`, "Next")];
    const crawl = [
      ...ours(),
      ...theirs(),
      ...asked(banner, [`Referer: ${HOST}`, WGET]),
      ...asked(next, [`Referer: ${SEED}`, WGET]),
    ];
    await expectKept(crawl, [], [banner, next]);
  });

  test("a frame that a script makes is kept though an outside page has it in its markup", async () => {
    const map = page(`${CDN}map`, "Map");
    const crawl = [...ours(), ...asked(map, [`Referer: ${SEED}`]), ...theirs(`<iframe src="${urlOf(map)}"></iframe>`)];
    await expectKept(crawl, [map]);
  });

  test.each([
    ["says that it is for a frame", ["Sec-Fetch-Dest: iframe"], true],
    ["is silent, and nothing links to it", [], true],
    ["says that it is for a page", ["Sec-Fetch-Dest: document"], false],
    ["is made ahead of a click", ["Sec-Fetch-Dest: empty", "Sec-Purpose: prefetch"], false],
  ])("a page whose request %s is kept with its assets: %s", async (_, headers, isKept) => {
    const player = [page(`${CDN}embed/7`, "Player", [], '<video src="7.mp4">'), file(`${CDN}embed/7.mp4`, "video/mp4")];
    const crawl = [...ours(), ...asked(player[0], [`Referer: ${HOST}`, ...headers]), player[1], ...theirs()];
    await expectKept(crawl, isKept ? player : [], isKept ? [] : player);
  });
});

describe("time and place", () => {
  test("a crawl of nothing but the site keeps every file", async () => {
    const files = [script("http://ads.example/slot?25"), file("http://journal.example/a.pdf")];
    await expectKept([...files, ...ours()], files);
  });

  test("a file that nothing speaks of goes to the pages before it, with what it names", async () => {
    const own = [
      at(1, file(`${CDN}a.m3u8`, "audio/x-mpegurl", "#EXTM3U\na.ts")),
      at(900, file(`${CDN}a.ts`, "video/mp2t")),
    ];
    const others = at(601, json("http://api.example/b"));
    const crawl = [...theirs().map((each) => at(600, each)), others, ...own.toReversed(), ...ours()];
    expect((await expectKept(crawl, own, [others])).rowOf(own[0])).toMatchObject({
      reason: "unlinked",
      evidence: "time",
    });
  });

  test("or to the site that uses the files beside it", async () => {
    const [logo, own, others] = ["chem/logo.png", "chem/extra.png", "news/extra.png"].map((name) => image(CDN + name));
    const crawl = [
      ...ours(`<img src="${urlOf(logo)}">`),
      logo,
      ...loadedOutside(image(`${CDN}news/logo.png`)),
      own,
      others,
    ];
    await expectKept(crawl, [own], [others]);
  });

  test("but not for sharing the top of a host of files with it", async () => {
    const [logo, others] = [image(`${CDN}logo.png`), at(601, image(`${CDN}news/2024/extra.png`))];
    const crawl = [...ours(`<img src="${urlOf(logo)}">`), logo, ...theirs().map((each) => at(600, each)), others];
    await expectKept(crawl, [logo], [others]);
  });

  test("two files that name only each other still find a page", async () => {
    const pair = [script(`${CDN}a.js`, '"b.js"'), script(`${CDN}b.js`, '"a.js"')];
    await expectKept([...ours(), ...pair, ...theirs()], pair);
  });
});

describe("documents", () => {
  const linkers = (url: string) => [HOST, `${HOST}physics/`, OTHER].map((each) => page(each, "Other", [url]));

  test("one among the site's own uploads is kept, however many others link to it", async () => {
    const [pdf, crest] = [file(`${HOST}uploads/2/guide.pdf`), image(`${HOST}uploads/2/crest.png`)];
    const home = page(SEED, "Home", [urlOf(pdf)], `<img src="${urlOf(crest)}">`);
    await expectKept([home, crest, pdf, ...linkers(urlOf(pdf))], [pdf]);
  });

  test("one in its folder is kept though only others link to it", async () => {
    const pdf = file(`${SEED}report.pdf`);
    await expectKept([...ours(), pdf, ...linkers(urlOf(pdf))], [pdf]);
  });

  test("a close call is counted and named, and another site's by both place and links is none", async () => {
    const [close, clear] = [`${HOST}uploads/privacy.pdf`, `${OTHER}prices.pdf`];
    const others = [HOST, `${HOST}physics/`, OTHER].map((each) => page(each, "Other", [close, clear]));
    const crawl = [page(SEED, "Home", [close, clear]), file(close), file(clear), ...others];
    expect((await carve(crawl)).result.closeCalls).toEqual([close]);
    const { stdout } = sitecarve("filter", warcFile(crawl), "--seed", SEED, "--method", "prefix", "--dry-run");
    expect(stdout).toMatch(new RegExp(`close call: 1 file\\..*\n  ${close}\n`));
  });
});

describe("takedowns", () => {
  const ADA = `${SEED}ada`;
  const out = (url: string) => ({ overrides: overrides(`${url},out`) });

  test("a mention does not bring back a removed page's picture, nor what that page's stylesheet loads", async () => {
    const [face, sheet, ground] = [
      image(`${SEED}face.png`),
      stylesheet(`${SEED}ada.css`, "a { background: url(g.png) }"),
      image(`${SEED}g.png`),
    ];
    const list = json(`${SEED}search.json`, ["face.png", "g.png"]);
    const ada = page(ADA, "Ada", [], '<img src="face.png"><link rel="stylesheet" href="ada.css">');
    const crawl = [...ours('<script>fetch("search.json")</script>'), ada, face, sheet, ground, list];
    const { result } = await expectKept(crawl, [list], [face, sheet, ground], out(ADA));
    expect(result.closeCalls).toEqual([face, ground].map(urlOf));
  });

  test("nor does a loose match", async () => {
    const face = image(`${CDN}photo?id=7`);
    const crawl = [...ours(`<img src="${CDN}photo?id=5">`), page(ADA, "Ada", [], `<img src="${urlOf(face)}">`), face];
    await expectKept(crawl, [], [face], out(ADA));
  });

  test("nor does time bring back the frame that its script made", async () => {
    const [frame, film] = [
      at(2, page(`${CDN}embed/7`, "Player", [], '<video src="7.mp4">')),
      file(`${CDN}embed/7.mp4`, "video/mp4"),
    ];
    const crawl = [
      ...ours(),
      at(1, page(ADA, "Ada")),
      ...asked(frame, [`Referer: ${HOST}`, "Sec-Fetch-Dest: iframe"]),
      film,
    ];
    expect((await expectKept(crawl, [], [frame, film], out(ADA))).result.closeCalls).toContain(urlOf(frame));
    await expectKept(crawl, [frame, film]);
  });

  test("an override may spell a file as its page does", async () => {
    const face = image(`${SEED}Ada,_1840.png`);
    await expectKept([...ours('<img src="Ada%2C_1840.png">'), face], [], [face], out(`${SEED}Ada%2C_1840.png`));
  });
});
