import { describe, expect, test } from "@jest/globals";
import { carve, file, image, overrides, revisit, SEED, stylesheet } from "../support/carve.js";
import { scratchFile } from "../support/scratch.js";
import { idOf, page, record, redirect, request, response, warcinfo } from "../support/warc.js";

const HOST = "http://uni.example";
const notFound = (url: string) => response(url, "<p>No such page", { status: "404 Not Found" });

describe("assets", () => {
  test("a frame is kept with what it loads, but not with what it links to", async () => {
    const { reasons, pages } = await carve([
      page(SEED, "Home", [], '<iframe src="http://video.example/embed"></iframe>'),
      page("http://video.example/embed", "Player", ["/more", "/terms.pdf"], '<img src="poster.png">'),
      image("http://video.example/poster.png"),
      page("http://video.example/more", "More"),
      file("http://video.example/terms.pdf"),
    ]);
    expect(Object.values(reasons)).toEqual(["page", "asset", "asset", "outside-page", "unused"]);
    expect(pages).toEqual([SEED]);
  });

  test("a file that nothing refers to goes with the page or script that its request names", async () => {
    const fetched = (url: string, by: string) => [
      record("request", url, `GET / HTTP/1.1\r\nReferer: ${by}\r\n\r\n`),
      file(url, "text/javascript"),
    ];
    const needed = [
      page(SEED, "Home", ["http://journal.example/paper.pdf"], '<script src="http://cdn.example/app.js"></script>'),
      ...fetched("http://cdn.example/app.js", SEED),
      ...fetched("http://cdn.example/chunk.js", "http://cdn.example/app.js"),
      ...fetched("http://api.example/staff", SEED),
      file(`${HOST}/robots.txt`, "text/plain"),
    ];
    const outside = [
      page(`${HOST}/news`, "University"),
      ...fetched("http://api.example/news", `${HOST}/news`),
      page("http://journal.example/", "Journal"),
      ...fetched("http://journal.example/paper.pdf", SEED),
      ...fetched(`${HOST}/sitemap.xml`, `${HOST}/robots.txt`),
    ];
    expect((await carve([...needed, ...outside])).copied).toEqual(needed);
  });

  test("stylesheets that import each other end the walk", async () => {
    const input = [
      page(SEED, "Home", [], '<link rel="stylesheet" href="/a.css">'),
      stylesheet(`${HOST}/a.css`, '@import "b.css";'),
      stylesheet(`${HOST}/b.css`, '@import "a.css";'),
    ];
    expect((await carve(input)).copied).toEqual(input);
  });

  test("the crawler's own account of a page counts, and per-page records follow their page", async () => {
    const about = (url: string, loads: string) => [
      record("resource", `urn:pageinfo:${url}`, JSON.stringify({ url, urls: { [url]: {}, [loads]: {} } }), {
        "Content-Type": "application/json",
      }),
      record("resource", `urn:view:${url}`, "screenshot", { "Content-Type": "image/png" }),
      response("file:///screenshot.png", url, { mime: "image/png", fields: { "WARC-Refers-To-Target-URI": url } }),
      file(loads, "application/json"),
    ];
    const needed = [page(SEED, "Home"), ...about(SEED, "http://api.example/chem")];
    const outside = [page(`${HOST}/`, "University"), ...about(`${HOST}/`, "http://api.example/uni")];
    expect((await carve([...needed, ...outside])).copied).toEqual(needed);
  });

  test("the crawler's account of a redirect counts only if it lands in the site", async () => {
    const visit = (from: string, to: string, loads: string) => [
      redirect(from, to),
      record("resource", `urn:pageinfo:${from}`, JSON.stringify({ urls: { [from]: {}, [to]: {}, [loads]: {} } })),
      page(to, "Landing"),
      image(loads),
    ];
    const own = [page(SEED, "Home", ["old", "staff"]), ...visit(`${SEED}old`, `${SEED}new`, "http://cdn.example/a")];
    const signOn = visit(`${SEED}staff`, "http://sso.example/", "http://cdn.example/b");
    expect((await carve([...own, ...signOn])).copied).toEqual([...own, ...signOn.slice(0, 2)]);
  });

  test("the summary tells assets that were never crawled from those that were removed", async () => {
    const images = ["kept", "private", "lost"].map((name) => `<img src="${name}.png">`).join("");
    const input = [page(SEED, "Home", [], images), image(`${SEED}kept.png`), image(`${SEED}private.png`)];
    const { result } = await carve(input, { overrides: overrides(`${SEED}private.png,out`) });
    expect(result.assets).toEqual({ kept: 1, neverCrawled: [`${SEED}lost.png`], removed: [`${SEED}private.png`] });
  });

  test("pagesOnly keeps pages, their redirects and their originals", async () => {
    const original = page("http://mirror.example/", "Copy");
    const needed = [
      page(SEED, "Home", ["old", "notes.pdf"], '<img src="a.png">'),
      redirect(`${SEED}old`, `${SEED}new`),
      revisit(`${SEED}new`, original),
      original,
    ];
    const { copied, reasons, result } = await carve([...needed, image(`${SEED}a.png`), file(`${SEED}notes.pdf`)], {
      pagesOnly: true,
    });
    expect(copied).toEqual(needed);
    expect(reasons).toMatchObject({ [`${SEED}a.png`]: "pages-only", [`${SEED}notes.pdf`]: "pages-only" });
    expect(result.assets.removed).toEqual([`${SEED}a.png`]);
  });
});

describe("records of one capture", () => {
  test("request, metadata and conversion stand or fall with their response", async () => {
    const capture = (url: string) => {
      const answer = page(url, "Title");
      return [
        request(url, { "WARC-Concurrent-To": idOf(answer) }),
        answer,
        record("metadata", undefined, "fetchTimeMs: 5\r\n", { "WARC-Concurrent-To": idOf(answer) }),
        record("conversion", url, "Title", { "WARC-Refers-To": idOf(answer), "Content-Type": "text/plain" }),
      ];
    };
    const own = capture(SEED);
    expect((await carve([...capture(`${HOST}/`), ...own])).copied).toEqual(own);
  });

  test("segments stay together", async () => {
    const url = "http://cdn.example/film.mp4";
    const first = response(url, "first half", { mime: "video/mp4", fields: { "WARC-Segment-Number": "1" } });
    const rest = record("continuation", url, "second half", {
      "WARC-Segment-Number": "2",
      "WARC-Segment-Origin-ID": idOf(first),
    });
    const home = page(SEED, "Home", [], `<video src="${url}"></video>`);
    expect((await carve([first, home, page(`${HOST}/`, "University"), rest])).copied).toEqual([first, home, rest]);
  });
});

describe("linked documents on a shared host", () => {
  const cases = [
    ["in its folder, though others link to it more", `${SEED}syllabus.pdf`, 2, "document"],
    ["in a subfolder with no pages", `${SEED}files/2024/exam.pdf`, 0, "document"],
    ["in a neighbour's folder", `${HOST}/physics/files/exam.pdf`, 0, "outside-link"],
    ["in the host's uploads folder, linked by the site alone", `${HOST}/uploads/thesis.pdf`, 0, "document"],
    ["in the host's uploads folder, linked by everyone", `${HOST}/uploads/privacy.pdf`, 2, "outside-link"],
    ["behind an opaque address", `${HOST}/download?id=7`, 0, "document"],
    ["on a file host of the same domain", "http://files.uni.example/data.zip", 0, "document"],
    ["on the host of its images", "http://cdn.example/handout.pdf", 0, "document"],
    ["on a neighbour's host", "http://library.uni.example/files/guide.pdf", 0, "outside-link"],
    ["on a host of files that no other site has a claim to", "http://storage.example/a.pdf", 0, "document"],
    ["on a host of files, linked mostly by others", "http://storage.example/a.pdf", 2, "outside-link"],
    ["on a publisher's host of files", "http://files.journal.example/paper.pdf", 0, "outside-link"],
  ] as const;

  test.each(cases)("a document %s", async (_, url, outsideLinks, reason) => {
    const others = [`${HOST}/`, `${HOST}/physics/`, "http://library.uni.example/", "http://journal.example/"];
    const { reasons } = await carve([
      page(SEED, "Home", [url], '<img src="http://cdn.example/logo.png">'),
      ...others.map((other, n) => page(other, "Other", n < outsideLinks ? [url] : [])),
      file(url),
    ]);
    expect(reasons[url]).toBe(reason);
  });

  test("a site on a host of its own has its uploads on the main host, but not that host's own files", async () => {
    const [seed, main] = ["http://chem.uni.example/", "http://www.uni.example"];
    const documents = ["/uploads/thesis.pdf", "/prospectus.pdf", "/physics/files/exam.pdf"].map((path) => main + path);
    const others = [page(`${main}/`, "University"), page(`${main}/physics/`, "Physics")];
    const { urls } = await carve([page(seed, "Home", documents), ...documents.map((url) => file(url)), ...others], {
      seeds: [seed],
    });
    expect(urls).toEqual([seed, documents[0]]);
  });

  test("its own download link brings the file that it redirects to, but not a neighbour's", async () => {
    const { reasons } = await carve([
      page(SEED, "Home", ["get?1", "get?2"]),
      redirect(`${SEED}get?1`, "http://storage.example/a1"),
      file("http://storage.example/a1"),
      redirect(`${SEED}get?2`, `${HOST}/physics/b.pdf`),
      file(`${HOST}/physics/b.pdf`),
      page(`${HOST}/physics/`, "Physics"),
    ]);
    expect(Object.values(reasons)).toEqual([
      "page",
      "document",
      "document",
      "document",
      "outside-link",
      "outside-page",
    ]);
  });

  test("its own broken links are kept, and other sites' broken links and redirects are not", async () => {
    const { reasons } = await carve([
      page(SEED, "Home", ["gone.html", "/physics/gone.html", "/physics", "http://short.example/x"]),
      notFound(`${SEED}gone.html`),
      notFound(`${HOST}/physics/gone.html`),
      redirect(`${HOST}/physics`, `${HOST}/physics/`),
      redirect("http://short.example/x", `${HOST}/physics/`),
      page(`${HOST}/physics/`, "Physics"),
    ]);
    expect(Object.values(reasons).slice(1, -1)).toEqual(["error", "outside-link", "outside-link", "outside-link"]);
  });
});

describe("what no page of the site names", () => {
  test("a file in its folders is kept, even if only outside pages name it", async () => {
    const { reasons } = await carve([
      page(SEED, "Home"),
      file(`${SEED}data/search.json`, "application/json"),
      image(`${SEED}banner.png`),
      page(`${HOST}/`, "University", [], `<img src="${SEED}banner.png">`),
      file(`${HOST}/data/search.json`, "application/json"),
    ]);
    expect(Object.values(reasons)).toEqual(["page", "unlinked", "unlinked", "outside-page", "unused"]);
  });

  test("an old address that redirects into the site is kept", async () => {
    const { reasons } = await carve([redirect(`${HOST}/chemistry`, SEED), page(SEED, "Home")]);
    expect(reasons[`${HOST}/chemistry`]).toBe("redirect");
  });

  test("its hosts' robots.txt, icon and DNS records are kept; other hosts' and the crawl's logs are not", async () => {
    const hostRecords = (host: string) => [
      record("response", `dns:${host}`, "20240501120000\n", { "Content-Type": "text/dns" }),
      file(`http://${host}/robots.txt`, "text/plain"),
      image(`http://${host}/favicon.ico`),
    ];
    const needed = [warcinfo(), ...hostRecords("uni.example"), page(SEED, "Home")];
    const log = record("resource", "metadata://gnu.org/software/wget/warc/wget.log", "log");
    const { copied, ledger } = await carve([...needed, ...hostRecords("other.example"), log]);
    expect(copied).toEqual(needed);
    expect(ledger.at(-1)).toMatchObject({ decision: "dropped", reason: "crawl-log" });
  });

  test("a seed that only refreshes to the site's front page is kept", async () => {
    const stub = page("http://old.example/", "Moved", [], `<meta http-equiv="refresh" content="0; url=${SEED}">`);
    const input = [stub, page(SEED, "Home", ["a"]), page(`${SEED}a`, "A", [SEED])];
    expect((await carve(input, { seeds: ["http://old.example/"], method: "auto" })).copied).toEqual(input);
  });
});

describe("overrides", () => {
  test("out takes down a page, a document and an asset, with their requests and what only they use", async () => {
    const home = page(SEED, "Home", ["private/", "cv.pdf"], '<link rel="stylesheet" href="http://cdn.example/a.css">');
    const { copied, reasons } = await carve(
      [
        home,
        page(`${SEED}private/`, "Private", [], '<img src="../face.png">'),
        image(`${SEED}face.png`),
        request(`${SEED}cv.pdf`),
        file(`${SEED}cv.pdf`),
        stylesheet("http://cdn.example/a.css", "p { background: url(b.png) }"),
        image("http://cdn.example/b.png"),
      ],
      { overrides: overrides(`${SEED}private/*,out`, `${SEED}cv.pdf,out`, "http://cdn.example/a.css,out") },
    );
    expect(copied).toEqual([home]);
    expect(reasons).toMatchObject({ [`${SEED}private/`]: "override-out", [`${SEED}cv.pdf`]: "override-out" });
  });

  test("in brings a document that nothing links to", async () => {
    const journal = [
      page("http://journal.example/", "Journal"),
      ...["a", "b"].map((name) => file(`http://journal.example/${name}.pdf`)),
    ];
    const { reasons } = await carve([page(SEED, "Home"), ...journal], {
      overrides: overrides("http://journal.example/a.pdf,in"),
    });
    expect(Object.values(reasons)).toEqual(["page", "outside-page", "override-in", "unused"]);
  });

  test("out for one seed warns if another seed keeps the file", async () => {
    const seeds = [SEED, `${HOST}/physics/`];
    const input = [...seeds.map((url) => page(url, "Home", [], '<img src="/a.png">')), image(`${HOST}/a.png`)];
    const rules = scratchFile("overrides.csv", `url,label,seed\n${HOST}/a.png,out,${SEED}`);
    const { copied, codes } = await carve(input, { seeds, overrides: rules });
    expect([copied, codes]).toEqual([input, ["content-kept"]]);
  });

  test("out on a download link warns if the file is also linked directly", async () => {
    const download = [redirect(`${SEED}get`, `${SEED}a.pdf`), file(`${SEED}a.pdf`)];
    const options = { overrides: overrides(`${SEED}get,out`) };
    expect(await carve([page(SEED, "Home", ["get"]), ...download], options)).toMatchObject({ urls: [SEED], codes: [] });
    expect((await carve([page(SEED, "Home", ["get", "a.pdf"]), ...download], options)).codes).toEqual(["content-kept"]);
  });

  describe("and revisits", () => {
    const [first, copy] = [`${SEED}first.pdf`, `${SEED}copy.pdf`];
    const original = file(first);
    const input = [page(SEED, "Home", [first, copy]), original, request(copy), revisit(copy, original)];

    test("taking an original down takes its revisits with it", async () => {
      const { urls, reasons, codes } = await carve(input, { overrides: overrides(`${first},out`) });
      expect(urls).toEqual([SEED]);
      expect(reasons[copy]).toBe("original-out");
      expect(codes).toEqual(["revisit-taken-down"]);
    });

    test("a revisit that is overridden as in keeps its original", async () => {
      const { copied, codes } = await carve(input, { overrides: overrides(`${first},out`, `${copy},in`) });
      expect(copied).toEqual(input);
      expect(codes).toEqual(["original-kept"]);
    });

    test("taking a revisit down warns that its content stays", async () => {
      const { urls, codes } = await carve(input, { overrides: overrides(`${copy},out`) });
      expect(urls).toEqual([SEED, first]);
      expect(codes).toEqual(["copies-kept", "content-kept"]);
    });
  });
});
