// Faults and habits of real crawls, each reported in public by someone who crawls or filters archives.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { zipSync } from "fflate";
import { filter, verify } from "../../src/index.js";
import { carve, file, image, post, readArchive, revisit, SEED, stylesheet } from "../support/carve.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { digest, idOf, page, record, redirect, response, warcFile, warcinfo } from "../support/warc.js";

const AUTO = { method: "auto" } as const;
const HTTP_RESPONSE = { "Content-Type": "application/http; msgtype=response" };
const range = (count: number) => Array.from({ length: count }, (_, n) => n);

/** Pages under `root` that share a menu and a stylesheet. */
function site(root: string, name: string, count: number, links: string[] = []) {
  const urls = [root, ...range(count - 1).map((n) => `${root}page${n}.html`)];
  const style = `<link rel="stylesheet" href="${root}${name}.css"><p class="${name}">${name}</p>`;
  return {
    urls,
    records: urls.map((url, n) => page(url, `Part ${n} | ${name}`, [...urls, ...(n ? [] : links)], style)),
  };
}

describe("redirects", () => {
  test("a seed that answers 301 to its https and www forms is found, and its chain is kept", async () => {
    const chain = [
      redirect("http://chem.example/", "https://chem.example/"),
      redirect("https://chem.example/", "https://www.chem.example/"),
    ];
    const own = site("https://www.chem.example/", "chemistry", 4, ["http://other.example/"]);
    const input = [...chain, ...own.records, page("http://other.example/", "Other")];
    const { copied, pages } = await carve(input, { ...AUTO, seeds: ["http://chem.example/"] });
    expect(pages).toEqual(own.urls);
    expect(copied).toEqual([...chain, ...own.records]);
  });

  test("a seed that moved to one page of a platform does not bring the platform in", async () => {
    const names = range(30).map((n) => `http://platform.example/member${n}`);
    const profiles = names.map((url, n) =>
      page(url, `Member ${n} | Platform`, ["/", names[(n + 1) % 30], names[(n + 7) % 30]], '<img src="/logo.png">'),
    );
    const input = [redirect(SEED, names[0]), ...profiles, page("http://platform.example/", "Platform", names)];
    const { urls, codes } = await carve(input, AUTO);
    expect(urls).toEqual([SEED, names[0]]);
    expect(codes).toContain("seed-moved");
  });

  test("a link that redirects to a sign-on page keeps its redirects, and not that page", async () => {
    const own = site(SEED, "chemistry", 4, ["staff-only"]);
    const chain = [
      redirect(`${SEED}staff-only`, "https://sso.example/start"),
      redirect("https://sso.example/start", "https://sso.example/login"),
    ];
    const signOn = [
      page("https://sso.example/login", "Sign on", [], '<img src="k.png">'),
      image("https://sso.example/k.png"),
    ];
    const { copied } = await carve([...own.records, ...chain, ...signOn], AUTO);
    expect(copied).toEqual([...own.records, ...chain]);
  });

  test("two URLs that redirect to each other are reported and kept", async () => {
    const input = [page(SEED, "Home", ["a"]), redirect(`${SEED}a`, `${SEED}b`), redirect(`${SEED}b`, `${SEED}a`)];
    const { copied, codes } = await carve(input);
    expect(copied).toEqual(input);
    expect(codes).toContain("redirect-loop");
  });
});

describe("boundaries", () => {
  test.each(["forwards", "backwards"])("a page of B that only A links to is B's, read %s", async (order) => {
    const hidden = "http://b.example/hidden.html";
    const [a, b] = [site("http://a.example/", "alpha", 5, [hidden]), site("http://b.example/", "beta", 5)];
    const style = '<link rel="stylesheet" href="/beta.css"><p class="beta">beta</p>';
    const records = [...a.records, page(hidden, "Hidden | beta", b.urls, style), ...b.records];
    const { outputs } = await filter([warcFile(order === "forwards" ? records : records.toReversed())], {
      seeds: [a.urls[0], b.urls[0]],
      output: scratchFolder(),
    });
    const urlsFor = (seed: string) =>
      readArchive(outputs.find(({ seeds }) => seeds[0] === seed)!.path!).flatMap(({ url }) => url ?? []);
    expect(urlsFor(a.urls[0]).sort()).toEqual(a.urls);
    expect(urlsFor(b.urls[0]).sort()).toEqual([...b.urls, hidden].sort());
  });

  test("a trap is reported with its size, and does not push the pages or the dated posts out", async () => {
    const month = (n: number) => `${SEED}calendar?month=${2000 + Math.floor(n / 12)}-${(n % 12) + 1}`;
    const posts = range(30).map((n) => `${SEED}news/2023/${(n % 12) + 1}/${n + 1}/report-${n}.html`);
    const own = site(SEED, "chemistry", 10, [month(0), "a/b/", ...posts]);
    const style = `<link rel="stylesheet" href="${SEED}chemistry.css"><p class="chemistry">chemistry</p>`;
    const { pages, result } = await carve(
      [
        ...own.records,
        ...range(300).map((n) => page(month(n), "Calendar", [month(n + 1), month(Math.max(0, n - 1))])),
        ...range(8).map((n) => page(SEED + "a/b/".repeat(n + 1), "Index", ["a/b/"])),
        ...posts.map((url, n) => page(url, `Report ${n} | chemistry`, own.urls, style)),
      ],
      AUTO,
    );
    expect(pages).toEqual(expect.arrayContaining([...own.urls, ...posts]));
    expect(result.warnings.filter(({ code }) => code === "likely-trap").map(({ message }) => message)).toContainEqual(
      expect.stringMatching(/\b300\b/),
    );
  });
});

describe("assets", () => {
  test("a stylesheet on a CDN brings its import and font through a redirect; an outside page's image goes", async () => {
    const needed = [
      page(SEED, "Home", ["/physics/"], '<link rel="stylesheet" href="https://cdn.example/main.css">'),
      stylesheet("https://cdn.example/main.css", '@import "latest/fonts.css";'),
      redirect("https://cdn.example/latest/fonts.css", "https://cdn.example/v2/fonts.css"),
      stylesheet("https://cdn.example/v2/fonts.css", "@font-face { src: url(sans.woff2) }"),
      file("https://cdn.example/v2/sans.woff2", "font/woff2"),
    ];
    const outside = [
      page("http://uni.example/physics/", "Physics", [], '<img src="https://cdn.example/atom.png">'),
      image("https://cdn.example/atom.png"),
    ];
    expect((await carve([...outside, ...needed])).copied).toEqual(needed);
  });
});

describe("several captures", () => {
  test("a visitor id makes no new document, and every capture is kept under its own URL", async () => {
    const topics = [`${SEED}topic?t=5`, `${SEED}topic?t=5&sid=${"0123456789abcdef".repeat(2)}`, `${SEED}topic?t=6`];
    const input = [page(SEED, "Forum", topics), ...topics.map((url) => page(url, "Topic"))];
    expect((await carve(input)).copied).toEqual(input);

    const overrides = scratchFile("overrides.csv", `${topics[0]},out`);
    expect((await carve(input, { overrides })).urls).toEqual([SEED, topics[2]]);
  });

  test("a URL captured as 502 and then as 200 is one page, described from the 200", async () => {
    const input = [response(SEED, "<title>Bad gateway</title>", { status: "502 Bad Gateway" }), page(SEED, "Home")];
    const { copied, result } = await carve(input);
    expect(copied).toEqual(input);
    expect(result.sites[0].pages).toMatchObject([{ url: SEED, title: "Home" }]);
  });

  test("two POSTs to one URL stay beside their responses, in either order", async () => {
    const url = `${SEED}search`;
    const [first, second] = [file(url, "application/json", '"acid"'), file(url, "application/json", '"base"')];
    const input = [
      page(SEED, "Home", [], '<script src="search"></script>'),
      post(url, "q=acid", { "WARC-Concurrent-To": idOf(first) }),
      first,
      second,
      post(url, "q=base", { "WARC-Concurrent-To": idOf(second) }),
    ];
    expect((await carve(input)).copied).toEqual(input);
  });
});

describe("revisits", () => {
  const original = page("http://mirror.example/a/copy.html", "Copy", ["next.html"], '<img src="figure.png">');
  const home = page(SEED, "Home", ["again.html"]);
  const again = revisit(`${SEED}again.html`, original);

  test("an original that is off-site and in a later file is kept as a dependency, not as a page", async () => {
    const later = [original, image("http://mirror.example/a/figure.png")];
    const { copied, pages, reasons } = await carve([warcFile([home, again], "1.warc"), warcFile(later, "2.warc")]);
    expect(copied).toHaveLength(3);
    expect(copied).toEqual(expect.arrayContaining([home, again, original]));
    expect(pages).toEqual([SEED, `${SEED}again.html`]);
    expect(reasons["http://mirror.example/a/copy.html"]).toBe("original");
  });

  test("an original that no input has gives a warning", async () => {
    const { copied, codes } = await carve([home, again]);
    expect(copied).toEqual([home, again]);
    expect(codes).toContain("missing-original");
  });

  test("a page that exists only as a revisit has its original's body, resolved against its own URL", async () => {
    const { reasons } = await carve([home, again, original, image(`${SEED}figure.png`)]);
    expect(reasons).toMatchObject({ [`${SEED}again.html`]: "page", [`${SEED}figure.png`]: "asset" });
  });

  test("a not-modified revisit that names no original is tied to the latest earlier capture", async () => {
    const on = (month: string) => ({ fields: { "WARC-Date": `2024-${month}-01T00:00:00Z` } });
    const unchanged = record("revisit", SEED, "HTTP/1.1 304 Not Modified\r\n\r\n", {
      ...HTTP_RESPONSE,
      ...on("03").fields,
      "WARC-Profile": "http://netpreserve.org/warc/1.1/revisits/server-not-modified",
    });
    const input = [response(SEED, "<p>old", on("01")), response(SEED, "<p>new", on("02")), unchanged];
    const { copied, codes, output } = await carve(input);
    expect(copied).toEqual(input);
    expect(codes).not.toContain("missing-original");
    expect(await verify([output])).toMatchObject({ findings: [] });
    expect((await carve([unchanged, response(SEED, "<p>later", on("04"))])).codes).toContain("missing-original");
  });
});

describe("bytes", () => {
  test.each(["site.warc.gz", "site.warc", "site.wacz"])("odd HTTP headers reach %s unchanged", async (name) => {
    const head =
      "HTTP/1.1 200 OK\r\ncOnTeNt-TyPe:text/html\r\nSet-Cookie: a=1\r\nset-cookie:   b=2 \t\r\nX-Name: caf\xe9\r\n\r\n";
    const input = [
      record("response", SEED, Buffer.from(`${head}<p>hi`, "latin1"), { ...HTTP_RESPONSE, "x-own": " é" }),
    ];
    for (const source of ["crawl.warc", "crawl.warc.gz"]) {
      expect((await carve([warcFile(input, source)], {}, name)).copied).toEqual(input);
    }
  });

  test("a chunked body verifies and is copied unchanged, whichever bytes its digest covers", async () => {
    const chunked = "4\r\n<p>h\r\n1\r\ni\r\n0\r\n\r\n";
    const input = [chunked, "<p>hi"].map((payload) =>
      response(SEED, chunked, {
        headers: "Transfer-Encoding: chunked\r\n",
        fields: { "WARC-Payload-Digest": digest(payload) },
      }),
    );
    const { copied, output } = await carve(input);
    expect(copied).toEqual(input);
    expect(await verify([output])).toMatchObject({ findings: [] });
  });

  test.each([
    [
      "a body stored decoded under Content-Encoding",
      "HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Type: text/html",
    ],
    ["a body stored de-chunked", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nContent-Type: text/html"],
    ["HTTP/2 200", "HTTP/2 200\r\ncontent-type: text/html"],
    ["a charset that does not exist", "HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=no-such-thing"],
  ])("a page with %s is read", async (_, head) => {
    const html = '<title>Home</title><a href="notes.pdf">notes</a><img src="http://cdn.example/a.png">';
    const home = record("response", SEED, `${head}\r\n\r\n${html}`, HTTP_RESPONSE);
    const { reasons } = await carve([home, file(`${SEED}notes.pdf`), image("http://cdn.example/a.png")]);
    expect(Object.values(reasons)).toEqual(["page", "document", "asset"]);
  });
});

describe("files", () => {
  const pages = [page(SEED, "Home", ["a", "b"]), page(`${SEED}a`, "A"), page(`${SEED}b`, "B")];

  test("a WACZ that was zipped again with compression is read", async () => {
    const warc = readFileSync(warcFile([...pages, page("http://other.example/", "Other")]));
    const zipped = zipSync({ "archive/data.warc.gz": warc, "datapackage.json": Buffer.from("{}") }, { level: 9 });
    expect((await carve([scratchFile("crawl.wacz", zipped)])).copied).toEqual(pages);
  });

  test("of three inputs, the one with no warcinfo is not attributed to another crawl", async () => {
    const inputs = [
      [warcinfo("isPartOf: first\r\n"), pages[0]],
      [pages[1]],
      [warcinfo("isPartOf: third\r\n"), pages[2]],
    ];
    const folder = scratchFolder();
    inputs.forEach((records, n) => writeFileSync(join(folder, `${n + 1}.warc`), Buffer.concat(records)));
    const { records } = await carve([folder]);
    const infoOver = (url: string) =>
      records
        .slice(
          0,
          records.findIndex((found) => found.url === url),
        )
        .findLast(({ type }) => type === "warcinfo")!
        .block.toString();
    expect(infoOver(SEED)).toBe("isPartOf: first\r\n");
    expect(infoOver(`${SEED}a`)).toMatch(/^software: sitecarve[^]*^stands-in-for: 2\.warc\r\n$/m);
    expect(infoOver(`${SEED}b`)).toBe("isPartOf: third\r\n");
  });

  describe.each([
    ["crawl.warc", (bytes: Buffer) => bytes],
    ["crawl.warc.gz", (bytes: Buffer) => gzipSync(bytes)],
  ])("damage to %s", (name, store) => {
    const [first, second, third] = pages.map(store);

    test("a cut anywhere in the last record leaves the whole ones, a placed warning and a valid output", async () => {
      for (let length = 1; length < third.length - 12; length += 37) {
        const input = scratchFile(name, Buffer.concat([first, second, third.subarray(0, length)]));
        const { copied, result, output } = await carve([input]);
        expect(copied.slice(0, 2)).toEqual(pages.slice(0, 2));
        expect(result.warnings[0]).toMatchObject({ file: input, offset: first.length + second.length });
        expect(await verify([output])).toMatchObject({ findings: [] });
      }
    });

    test("garbage in the middle costs no record", async () => {
      const input = scratchFile(name, Buffer.concat([first, Buffer.alloc(500, "junk\0"), second, third]));
      const { copied, result } = await carve([input]);
      expect(copied).toEqual(pages);
      expect(result.warnings[0]).toMatchObject({ file: input, offset: first.length });
    });
  });
});
