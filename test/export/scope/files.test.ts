import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { scope } from "../../../src/jobs/scope.js";
import { describeShared, SHARED } from "../../support/shared.js";
import { page, response, warcFile } from "../../support/warc.js";
import { admits, CRAWLERS, crawlOf, image, numbered, WWW } from "./support.js";

const CHEM = `${WWW}/chem/`;
const absolute = (url: string) => new URL(url, WWW).href;
const pdf = (url: string) => response(url, "%PDF", { mime: "application/pdf" });

/** A department beside others, whose home page links to documents, shows pictures and frames, and has links never followed. */
function siteWith({ documents = [], pictures = [], frames = [], links = [], barred = "" }: Parts) {
  const html = [
    ...[...documents, ...links].map((url) => `<a href="${url}">link</a>`),
    ...pictures.map((url) => `<img src="${url}">`),
    ...frames.map((url) => `<iframe src="${url}"></iframe>`),
  ].join("");
  const records = [...documents.map(absolute).map(pdf), ...pictures.map(absolute).map(image)];
  return crawlOf([CHEM], [`${WWW}/`, `${WWW}/phys/`], { html, records, barred });
}

type Parts = Partial<Record<"documents" | "pictures" | "frames" | "links", string[]>> & { barred?: string };

async function expectRules(name: (typeof CRAWLERS)[number], parts: Parts, wanted: string[], unwanted: string[]) {
  const isIn = admits(name, (await siteWith(parts).scope(name)).config);
  expect([...wanted, ...unwanted].filter((url) => isIn(absolute(url)))).toEqual(wanted);
}

describe.each(CRAWLERS)("under the rules for %s", (name) => {
  test.each([
    ["/uploads/2026/07/a.pdf", "/uploads/2027/01/b.docx", "/uploads/sites/3/2026/07/c.pdf"],
    ["/uploads/sites/2/2026/07/a.pdf", "/uploads/sites/2/2027/01/b.pdf", "/uploads/sites/21/2026/07/c.pdf"],
    ["/sites/chem/files/2026-07/a.pdf", "/sites/chem/files/2027-01/b.pdf", "/sites/phys/files/2026-07/c.pdf"],
    ["/store/17/2026/a.pdf", "/store/17/2027/b.pdf", "/store/18/2026/c.pdf"],
    ["/w/images/b/bf/a.pdf", "/w/images/4/42/b.pdf", "/w/index.php"],
    ["/report-2026.pdf", "/report-2027.pdf", "/about.html"],
    ["/get.php?file=12", "/get.php?file=13", "/view.php?id=13"],
    [
      "https://cdn.example.net/chem/2026/07/a.pdf",
      "https://cdn.example.net/chem/2027/01/b.pdf",
      "https://cdn.example.net/c.pdf",
    ],
    [
      "https://cdn.example.net/x/3f2a9c1b77/a.pdf",
      "https://cdn.example.net/x/9b1d44e0aa/b.pdf",
      "https://cdn.example.net/",
    ],
  ])("%s leads to %s, and not to %s", (known, next, other) =>
    expectRules(name, { documents: [known] }, [known, next], [other]),
  );

  test.each([
    ["https://blog.example.net/a.pdf", "https://blog.example.net/about"],
    ["https://blog.example.net/2026/07/a.pdf", "https://blog.example.net/2026/07/a-post/"],
    ["https://blog.example.net/papers/a.pdf", "https://blog.example.net/papers/index.html"],
    ["https://blog.example.net/index.php?id=3", "https://blog.example.net/index.php?id=4"],
    ["/~joe/a.pdf", "/~joe/home.html"],
  ])("%s does not open the way to %s", (known, other) => expectRules(name, { documents: [known] }, [known], [other]));

  test("numbered folders are a series where the site has several", () =>
    expectRules(name, { documents: ["/item/17/a.pdf", "/item/31/b.pdf"] }, ["/item/32/c.pdf"], ["/items/"]));

  test("a link to a page keeps its folder closed to pages, though the crawl never went there", () =>
    expectRules(name, { documents: ["/files/a.pdf"], links: ["/files/about/"] }, ["/files/a.pdf"], ["/files/about/"]));

  test("uploaded pictures show where the first document will be", () =>
    expectRules(name, { pictures: ["/uploads/2026/07/a.png"] }, ["/uploads/2026/08/b.pdf"], ["/phys/"]));

  test("a file that an override keeps out stays out, and leaves its folder open", () => {
    const [documents, links] = [["/uploads/a.pdf", "/uploads/secret-1.pdf"], ["/uploads/secret-2.pdf"]];
    const barred = `${WWW}/uploads/secret*,out`;
    return expectRules(name, { documents, links, barred }, ["/uploads/b.pdf"], [documents[1], ...links]);
  });

  test("a file that is kept out does not close next year's folder inside a site that has the whole host", async () => {
    const [picture, secret, next] = ["2026/07/a.png", "2027/01/secret.pdf", "2027/02/b.pdf"].map(
      (path) => `${WWW}/uploads/${path}`,
    );
    const html = `<img src="${picture}"><a href="${secret}">link</a>`;
    const site = crawlOf([`${WWW}/`], [], { html, records: [image(picture), pdf(secret)], barred: `${secret},out` });
    expect([secret, next].filter(admits(name, (await site.scope(name)).config))).toEqual([next]);
  });

  test("many folders share a rule", async () => {
    const documents = numbered(26, (at) => `/store/chem/topic-${String.fromCharCode(97 + at)}/a.pdf`);
    await expectRules(name, { documents }, documents, ["/store/phys/a.pdf"]);
    expect((await siteWith({ documents }).scope(name)).config).not.toContain("topic-c");
  });

  test("--uncaptured lists the site's missing documents, and nobody else's", async () => {
    const own = ["/chem/a.pdf", "/uploads/sites/2/2027/01/b.pdf", "https://archive.example.edu/c.pdf"].map(absolute);
    const others = ["/phys/d.pdf", "/uploads/sites/3/e.pdf", "/~joe/f.pdf", "https://journal.example.net/g.pdf"];
    const site = siteWith({ pictures: ["/uploads/sites/2/2026/07/a.png"], links: [...own, ...others] });
    const { uncaptured, config } = await site.scope(name);
    expect(uncaptured).toEqual(own.sort());
    expect(own.filter(admits(name, config))).toEqual(own);
  });
});

test.each([
  ["/app.3f2a9c1b.js", "/app.9b1d44e0.js"],
  ["/themes/plain/css/site.css?ver=1.7", "/themes/bold/js/menu.js?ver=2"],
  ["https://lib.example.net/maps@1.9.4/dist/maps.js", "https://lib.example.net/maps@2.0.0/dist/maps.js"],
  ["https://fonts.example.net/css?family=Lato", "https://fonts.example.net/css?family=Lora"],
  ["/load.php?modules=a&version=1", "/load.php?modules=b&version=2"],
])("for wget, the asset %s leads to %s", (known, next) =>
  expectRules("wget", { pictures: [known] }, [known, next], [new URL("/about", absolute(known)).href]),
);

test("for wget, a player's folder is opened, and that of a page in a frame is not", () => {
  const frames = ["https://video.example.net/embed/1", "https://blog.example.net/posts/1"];
  const [next, other] = frames.map((url) => url.replace("1", "2"));
  return expectRules("wget", { frames }, [...frames, next], [other, "https://video.example.net/watch/1"]);
});

test("a wiki's page about a picture is not taken for a picture", async () => {
  const [picture, about] = [`${WWW}/wiki/logo.png`, `${WWW}/wiki/File:Logo.png`];
  const crawl = warcFile([page(CHEM, "", [about], `<img src="${picture}">`), page(about, ""), image(picture)]);
  const { config } = await scope([crawl], { for: "wget", seeds: [CHEM], method: "prefix" });
  expect([picture, about].filter(admits("wget", config))).toEqual([picture]);
});

test("wherever the files lie, the rules admit them and no outside page", async () => {
  const host = fc.constantFrom(WWW, "https://cdn.example.net", "https://blog.example.net");
  const name = fc.constantFrom("uploads", "sites", "2", "2026", "07", "v1.2", "3f2a9c1b", "assets", "a+b", "news");
  const folder = fc.tuple(host, fc.array(name, { maxLength: 4 })).map(([top, names]) => [top, ...names, ""].join("/"));
  const urls = (...names: string[]) =>
    fc.uniqueArray(
      fc.tuple(folder, fc.constantFrom(...names)).map((parts) => parts.join("")),
      { maxLength: 20, size: "max" },
    );
  const files = urls("a.pdf", "b-2026.png?ver=2", "c.cif", "get.php?id=7", "photo");
  await fc.assert(
    fc.asyncProperty(files, urls("", "post.html", "get.php?id=8", "File:d.png"), async (own, outside) => {
      const html = own.map((url) => `<a href="${url}">link</a>`).join("");
      const barred = own.map((url) => `"${url}",in`).join("\n");
      const site = crawlOf([CHEM], outside, { html, records: own.map(pdf), barred });
      for (const crawler of CRAWLERS) {
        const isIn = admits(crawler, (await site.scope(crawler)).config);
        expect([...own, ...outside].filter(isIn)).toEqual(own);
      }
    }),
    { seed: 1, numRuns: 25 },
  );
}, 30_000);

describeShared("a real WordPress network", () => {
  const scopeOf = (file: string, name: (typeof CRAWLERS)[number]) =>
    scope([`${SHARED}recrawls/${file}.warc.gz`], { for: name });
  const minutes = "http://www.univ.example/wp-content/uploads/sites/2/2027/01/jan-minutes.pdf";

  test.each(CRAWLERS)(
    "for %s, December's rules admit January's PDF, which the crawl that missed it lists",
    async (name) => {
      const isIn = admits(name, (await scopeOf("wget-before-new-uploads", name)).config);
      expect([minutes, minutes.replace("/2/", "/3/")].filter(isIn)).toEqual([minutes]);
      expect((await scopeOf("wget-rescoped", name)).uncaptured).toContain(minutes);
    },
    30_000,
  );
});
