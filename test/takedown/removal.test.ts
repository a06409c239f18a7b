// What goes with a URL that is taken down, by `remove` and by an override.
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { verify } from "../../src/index.js";
import { carve, file, image, overrides, post, revisit, SEED, stylesheet } from "../support/carve.js";
import { idOf, page, record, redirect, request, response } from "../support/warc.js";
import { ANN, blogPage, paragraphs, REST, STORY, takeDown } from "./support.js";

const story = paragraphs(STORY);
const UPLOADS = `${SEED}uploads/`;

describe("with a page go", () => {
  const twin = `${SEED}api/pages/34`;
  const head = `<link rel="alternate" type="application/json" href="${twin}"><link rel="amphtml" href="${ANN}amp/">
    <link rel="alternate" hreflang="de" href="${SEED}de/ann/"><link rel="alternate" href="${SEED}feed/">`;
  const body = `${story}<img src="${UPLOADS}ann-300x200.png" srcset="${UPLOADS}ann-900x600.png 900w"><img src="${UPLOADS}flask.png">
    <a href="${UPLOADS}cv.pdf">CV</a> <a href="${SEED}print.php?id=34">Print</a> <iframe src="http://maps.example/ann"></iframe>`;
  const canonical = `<link rel="canonical" href="${ANN}">`;
  const goes = {
    [ANN]: ["named", request(ANN), blogPage(ANN, "Ann Müller", body, head), blogPage(ANN, "Ann Müller", "<p>Earlier")],
    ["https://uni.example/chem/people/ann/index.html"]: [
      "named",
      blogPage("https://uni.example/chem/people/ann/index.html", "Ann Müller"),
    ],
    ["http://www.uni.example/chem/people/ann/"]: [
      "spelling",
      blogPage("http://www.uni.example/chem/people/ann/", "Ann Müller", story),
    ],
    [`${SEED}?p=34`]: ["redirect", redirect(`${SEED}?p=34`, `${SEED}people/ann`)],
    [`${SEED}people/ann`]: ["redirect", redirect(`${SEED}people/ann`, ANN)],
    [`urn:view:${ANN}`]: [
      "description",
      record("resource", `urn:view:${ANN}`, "screenshot", { "Content-Type": "image/png" }),
    ],
    [`urn:text:${ANN}`]: [
      "description",
      record("resource", `urn:text:${ANN}`, STORY[0], { "Content-Type": "text/plain" }),
    ],
    [twin]: ["alternate", file(twin, "application/json", JSON.stringify({ content: story }))],
    [`${ANN}amp/`]: ["alternate", blogPage(`${ANN}amp/`, "Ann", `${story}<img src="${UPLOADS}amp.png">`)],
    [`${ANN}?replytocom=5`]: ["alternate", blogPage(`${ANN}?replytocom=5`, "Ann Müller", story, canonical)],
    [`${SEED}print.php?id=34`]: ["alternate", blogPage(`${SEED}print.php?id=34`, "Ann Müller", story)],
    [`${UPLOADS}ann-300x200.png`]: ["only-used", image(`${UPLOADS}ann-300x200.png`)],
    [`${UPLOADS}ann-900x600.png`]: ["only-used", image(`${UPLOADS}ann-900x600.png`)],
    [`${UPLOADS}ann.png`]: ["size", image(`${UPLOADS}ann.png`)],
    [`${UPLOADS}amp.png`]: ["only-used", image(`${UPLOADS}amp.png`)],
    [`${UPLOADS}cv.pdf`]: ["only-used", file(`${UPLOADS}cv.pdf`)],
    ["http://maps.example/ann"]: ["only-used", page("http://maps.example/ann", "Map", [], '<img src="tile.png">')],
    ["http://maps.example/tile.png"]: ["only-used", image("http://maps.example/tile.png")],
  } as Record<string, [string, ...Buffer[]]>;
  const stays = [
    ...REST,
    blogPage(
      `${SEED}lab/`,
      "Lab",
      `<img src="${UPLOADS}flask.png"><a href="${SEED}?p=34">Ann</a>`,
      `<link rel="alternate" href="${SEED}feed/">`,
    ),
    image(`${UPLOADS}flask.png`),
    image(`${UPLOADS}flask-150x150.png`),
    file(`${SEED}feed/`, "application/rss+xml", "<rss></rss>"),
    file(`${SEED}api/pages/27`, "application/json", JSON.stringify({ children: [twin] })),
    blogPage(
      `${SEED}de/ann/`,
      "Ann Müller auf Deutsch",
      "<p>Ann Müller hat das Labor im Mai verlassen, nach einem langen Streit.</p>",
    ),
    blogPage(
      `${ANN}students/`,
      "Her students",
      "<p>Three students finished their theses with her over the years.</p>",
      canonical,
    ),
  ];
  const crawl = [...stays, ...Object.values(goes).flatMap(([, ...records]) => records)];

  test("its captures, spellings, notes, other forms and own files, and nothing else", async () => {
    const { reasons, copied, copies, result, output, inputs } = await takeDown(crawl, [ANN]);
    expect(reasons).toEqual(Object.fromEntries(Object.entries(goes).map(([url, [reason]]) => [url, reason])));
    expect(copied).toEqual(stays);
    expect(copies).toEqual([]);
    expect(result.stillUsed).toEqual([{ url: `${UPLOADS}flask.png`, of: ANN, usedBy: [`${SEED}lab/`] }]);
    expect(result.broken).toEqual([
      { url: ANN, linkedFrom: [SEED], usedBy: [] },
      { url: `${SEED}?p=34`, linkedFrom: [`${SEED}lab/`], usedBy: [] },
    ]);
    expect(await verify([output], { against: inputs })).toMatchObject({ findings: [] });
  });

  test("the same under an out override, even inside a prefix that is in", async () => {
    for (const lines of [[], [`${SEED}*,in`]]) {
      const { copied, codes, output, inputs } = await carve(crawl, { overrides: overrides(...lines, `${ANN},out`) });
      expect(copied).toEqual(stays);
      expect(codes).toEqual(["alternate-taken-down"]);
      expect(await verify([output], { against: inputs })).toMatchObject({ errorCount: 0 });
    }
  });

  test("nothing that an in row names", async () => {
    const list = overrides(`${ANN},out`, `${ANN}amp/,in`, `${UPLOADS}cv*,in`);
    const removal = await takeDown(crawl, [], { urlsFile: list, copies: true });
    const filtered = await carve(crawl, { overrides: list });
    for (const { copied, result } of [removal, filtered]) {
      expect(copied).toEqual(expect.arrayContaining([goes[`${ANN}amp/`][1], goes[`${UPLOADS}cv.pdf`][1]]));
      expect(result.copies).toMatchObject([{ url: `${ANN}amp/`, of: ANN }]);
    }
  });
});

describe("a page stays", () => {
  const ann = blogPage(ANN, "Ann Müller", `${story}<a href="${SEED}print/34">Print</a>`);

  test("when only its print view is named, and is then a copy", async () => {
    const print = blogPage(`${SEED}print/34`, "Ann Müller", `${story}<a href="${ANN}">Back</a>`);
    const { reasons, copies } = await takeDown([...REST, ann, print], [`${SEED}print/*`]);
    expect([Object.keys(reasons), copies]).toEqual([[`${SEED}print/34`], [ANN]]);
  });

  test("whose address differs in letter case alone, with a warning that a viewer may show it", async () => {
    const other = blogPage(
      ANN.replace("ann", "ANN"),
      "Ann Müller",
      "<p>Artificial neural networks predict the yield of a reaction.</p>",
    );
    const { copied, codes } = await takeDown([...REST, ann, other], [ANN]);
    expect([copied, codes]).toEqual([[...REST, other], ["similar-url-kept"]]);
  });

  test("on a site that calls its home page the canonical form of all, under one title", async () => {
    const head = `<link rel="canonical" href="${SEED}">`;
    const others = [1, 2, 3, 4, 5].map((id) => blogPage(`${SEED}?page=${id}`, "Welcome", `<p>Part ${id}</p>`, head));
    const { copied, copies } = await takeDown([blogPage(SEED, "Welcome"), ...others], [SEED]);
    expect([copied, copies]).toEqual([others, []]);
  });

  test("on the other of two hosts that serve one site", async () => {
    const mirror = REST.map((bytes) =>
      Buffer.from(
        bytes.toString().replace("Target-URI: http://", "Target-URI: http://www.").replace("-4000-", "-4001-"),
      ),
    );
    const { copied } = await takeDown([...REST, ...mirror], ["www.uni.example/*"]);
    expect(copied).toEqual(REST);
  });

  test("that a named redirect leads to, with a warning, unless it is the same address but for a slash", async () => {
    const crawl = [...REST, ann, redirect(`${SEED}old`, ANN), redirect(`${SEED}people/ann`, ANN)];
    expect(await takeDown(crawl, [`${SEED}old`])).toMatchObject({
      reasons: { [`${SEED}old`]: "named" },
      codes: ["redirect-target-kept"],
    });
    expect(await takeDown(crawl, [`${SEED}people/ann`])).toMatchObject({ copied: REST, codes: [] });
  });
});

describe("a picture", () => {
  const shown = (markup: string) => blogPage(`${SEED}lab/`, "Lab", markup);

  test.each([
    [
      "p/ann-1024x597.png",
      "p/ann.png",
      "p/ann-scaled.png",
      "p/ann-300x175@2x.png",
      "p/ann.png.webp",
      "p/ann.png?w=300&ssl=1",
    ],
    ["images/a/ab/Ann.png", "images/thumb/a/ab/Ann.png/300px-Ann.png"],
    ["files/styles/large/public/ann.png?itok=x", "files/ann.png"],
  ])("goes in every size that its name shows: %s", async (...names) => {
    const others = ["p/anna.png", "p/ann-2.png", "p/2024/ann.png", "p/ann.png?id=7"].map((name) => image(SEED + name));
    const { copied } = await takeDown(
      [...REST, ...others, ...names.map((name) => image(SEED + name))],
      [SEED + names[0]],
    );
    expect(copied).toEqual([...REST, ...others]);
  });

  test.each([
    '<img src="/i/a1" srcset="/i/b2 2x, /i/c3 3x"><img src="/i/other">',
    '<picture><source srcset="/i/b2"><source srcset="/i/c3"><img src="/i/a1"></picture><img src="/i/other">',
    '<img src="/i/other" data-src="/i/a1" data-srcset="/i/b2 2x, /i/c3 3x">',
  ])("goes in every size that a page offers, and the page is named as broken: %s", async (markup) => {
    const [other, ...sizes] = ["other", "a1", "b2", "c3"].map((name) => image(`http://uni.example/i/${name}`));
    const lab = shown(markup);
    const { copied, result, output, inputs } = await takeDown([...REST, lab, other, ...sizes], ["uni.example/i/b2"]);
    expect(copied).toEqual([...REST, lab, other]);
    expect(result.broken.map(({ usedBy }) => usedBy)).toEqual(sizes.map(() => [`${SEED}lab/`]));
    expect(await verify([output], { against: inputs })).toMatchObject({ errorCount: 0, warningCount: 3 });
  });

  test("of a removed page is a copy in the size that another page shows", async () => {
    const thumbnail = `${UPLOADS}ann-150x150.png`;
    const crawl = [
      ...REST,
      shown(`<img src="${thumbnail}">`),
      image(thumbnail),
      blogPage(ANN, "Ann", `<img src="${UPLOADS}ann.png">`),
      image(`${UPLOADS}ann.png`),
    ];
    expect((await takeDown(crawl, [ANN])).result.copies).toMatchObject([
      { url: thumbnail, of: `${UPLOADS}ann.png`, reason: "size" },
    ]);
    const { result } = await takeDown(crawl, [ANN], { copies: true });
    expect(result.broken).toContainEqual({ url: thumbnail, linkedFrom: [], usedBy: [`${SEED}lab/`] });
  });
});

describe("a file that was fetched for the removed page alone", () => {
  const fetched = (url: string, answer: Buffer) => [
    record("request", url, `GET / HTTP/1.1\r\nReferer: ${ANN}\r\nSec-Fetch-Dest: script\r\n\r\n`, {
      "WARC-Concurrent-To": idOf(answer),
    }),
    answer,
  ];
  const app = file(`${SEED}app.js`, "text/javascript", 'load(base + "chunks/map.js", base + "data/pins.png")');
  const [chunk, pins] = ["http://cdn.example/v2/chunks/map.js", "http://cdn.example/v2/data/pins.png"];
  const pages = [ANN, `${SEED}lab/`].map((url) => blogPage(url, "Map", `<script src="${SEED}app.js"></script>`));
  const crawl = [
    ...REST,
    app,
    ...pages,
    ...fetched(chunk, file(chunk, "text/javascript")),
    ...fetched(pins, image(pins)),
  ];

  test("stays if it is a script that others may load, and is otherwise a close call", async () => {
    const { reasons, result } = await takeDown(crawl, [ANN]);
    expect(Object.keys(reasons)).toEqual([ANN, pins]);
    expect(result.closeCalls).toEqual([pins]);
  });

  test("stays if it holds the content of a revisit that stays", async () => {
    const original = stylesheet(`${SEED}a.css?v=1`, "p {}");
    const linked = (url: string, version: number) =>
      blogPage(url, "Page", "", `<link rel=stylesheet href="${SEED}a.css?v=${version}">`);
    const { reasons, output } = await takeDown(
      [...REST, linked(ANN, 1), original, linked(`${SEED}lab/`, 2), revisit(`${SEED}a.css?v=2`, original)],
      [ANN],
    );
    expect(Object.keys(reasons)).toEqual([ANN]);
    expect(await verify([output])).toMatchObject({ findings: [] });
  });
});

test("a revisit of what is named goes with it, and an original of what is named is a copy", async () => {
  const original = file(`${UPLOADS}cv.pdf`);
  const crawl = [
    ...REST,
    blogPage(`${SEED}lab/`, "Lab", `<a href="${UPLOADS}cv.pdf">CV</a>`),
    original,
    revisit(`${UPLOADS}cv-final.pdf`, original),
  ];
  expect((await takeDown(crawl, [`${UPLOADS}cv.pdf`])).reasons).toEqual({
    [`${UPLOADS}cv.pdf`]: "named",
    [`${UPLOADS}cv-final.pdf`]: "revisit",
  });
  expect((await takeDown(crawl, [`${UPLOADS}cv-final.pdf`])).result.copies).toMatchObject([
    { url: `${UPLOADS}cv.pdf`, reason: "payload" },
  ]);
  expect((await takeDown([...REST, crawl.at(-1)!], [`${UPLOADS}cv-final.pdf`])).codes).toContain("content-elsewhere");
});

test("an endpoint goes with every answer that was posted for", async () => {
  const answers = ["a", "b"].flatMap((query) => {
    const answer = file(`${SEED}search`, "application/json", `["${query}"]`);
    return [post(`${SEED}search`, `q=${query}`, { "WARC-Concurrent-To": idOf(answer) }), answer];
  });
  expect((await takeDown([...REST, ...answers], [`${SEED}search`])).copied).toEqual(REST);
});

test("in any site, just the named pages go, with the files that no other page or kept stylesheet loads", async () => {
  const sites = fc.record({
    loads: fc.array(fc.subarray([0, 1, 2, 3, 4, 5]), { minLength: 2, maxLength: 6 }),
    imports: fc.array(fc.subarray([0, 1, 2, 3, 4, 5], { maxLength: 2 }), { minLength: 6, maxLength: 6 }),
    named: fc.subarray([0, 1], { minLength: 1 }),
  });
  const check = async ({ loads, imports, named }: { loads: number[][]; imports: number[][]; named: number[] }) => {
    const reach = (starts: number[]) => {
      const all = new Set(starts);
      for (const sheet of all) for (const next of imports[sheet]) all.add(next);
      return all;
    };
    const ofNamed = reach(named.flatMap((at) => loads[at]));
    const others = imports.flatMap((_, sheet) => (ofNamed.has(sheet) ? [] : sheet));
    const needed = reach([...loads.filter((_, at) => !named.includes(at)).flat(), ...others]);
    const pages = loads.map((sheets, at) =>
      response(
        `${SEED}${at}.html`,
        `<title>${at}</title>${sheets.map((sheet) => `<link rel=stylesheet href=${sheet}.css>`).join("")}`,
      ),
    );
    const sheets = imports.map((next, at) =>
      stylesheet(`${SEED}${at}.css`, next.map((sheet) => `@import "${sheet}.css";`).join("")),
    );
    const { copied, output, inputs } = await takeDown(
      [...pages, ...sheets],
      named.map((at) => `${SEED}${at}.html`),
    );
    expect(copied).toEqual([
      ...pages.filter((_, at) => !named.includes(at)),
      ...sheets.filter((_, at) => needed.has(at)),
    ]);
    expect(await verify([output], { against: inputs })).toMatchObject({ findings: [] });
  };
  await fc.assert(fc.asyncProperty(sites, check), { seed: 14, numRuns: 40 });
});

describe("nothing goes on a likeness alone:", () => {
  const canonical = `<link rel="canonical" href="${ANN}">`;

  test.each<[string, Buffer, Buffer]>([
    [
      "a page with its title that calls it canonical",
      blogPage(ANN, "Ann"),
      blogPage(`${SEED}bob/`, "Ann", story, canonical),
    ],
    ["its second page", blogPage(ANN, "Ann", story), blogPage(`${ANN}?page=2`, "Ann", story, canonical)],
    [
      "a sitemap that was fetched after it",
      blogPage(ANN, "Ann"),
      file("http://uni.example/sitemap.xml", "text/xml", "<urlset></urlset>"),
    ],
  ])("%s", async (_, ann, other) => {
    expect((await takeDown([...REST, ann, other], [ANN])).copied).toEqual([...REST, other]);
  });

  test("a picture with another hash, or a placeholder", async () => {
    const lab = blogPage(
      `${SEED}lab/`,
      "Lab",
      '<img src="/blank.png" srcset="/img?h=aaa111 300w"><img src="/img?h=bbb222">',
    );
    const others = ["blank.png", "img?h=bbb222"].map((name) => image(`http://uni.example/${name}`));
    const { copied } = await takeDown(
      [...REST, lab, ...others, image("http://uni.example/img?h=aaa111")],
      ["uni.example/img?h=aaa111"],
    );
    expect(copied).toEqual([...REST, lab, ...others]);
  });
});
