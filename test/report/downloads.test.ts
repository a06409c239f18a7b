import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { effect } from "@preact/signals";
import fc from "fast-check";
import { detect, filter } from "../../src/index.js";
import { Workspace } from "../../src/report/browser/boundary/workspace.js";
import { FolderTree } from "../../src/report/browser/folders.js";
import { reportOn } from "../support/report.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page, redirect, response, warcFile } from "../support/warc.js";

const U = "http://u.example";
const pdf = (url: string) => response(url, `%PDF ${url}`, { mime: "application/pdf" });
const css = (url: string) => response(url, `/* ${url} */`, { mime: "text/css" });
const sheet = (path: string) => `<link rel="stylesheet" href="${path}">`;

const PATHS = [
  ...["/", "/chem/", "/chem/a,b", "/chem/old/1", "/chem/old/2", "/chem/old/*", "/chemistry", "/maths/index.html"],
  ...["/maths/~x/%C3%A9", '/maths/"q"?a=/b/', "/news/1", "/news/2", "/news/3", "/shared/about"],
];
const LINKS = { "/news/1": ["/news/minutes.pdf", "/uploads/1.pdf"], "/chem/": ["/chem/rules.pdf"] };
const CRAWL = warcFile([
  ...PATHS.map((path) =>
    page(U + path, path, LINKS[path], sheet("/shared/site.css") + (path.startsWith("/news/") ? sheet("news.css") : "")),
  ),
  page("https://u.example/maths/", "Another spelling"),
  page("https://v.example:8443/x/1", "Elsewhere"),
  ...["/shared/site.css", "/news/news.css"].map((path) => css(U + path)),
  ...["/news/private.pdf", "/news/minutes.pdf", "/uploads/1.pdf", "/chem/rules.pdf"].map((path) => pdf(U + path)),
  redirect(`${U}/start`, `${U}/chem/`),
]);

/** A report as a person works on it, less the drawing. */
async function open({ crawl = CRAWL, seeds = [`${U}/chem/`], given = "", labels = "", method = "prefix" } = {}) {
  const options = { method, seeds };
  const { data } = await reportOn(crawl, {
    ...options,
    overrides: given ? scratchFile("given.csv", given) : undefined,
    labels: labels ? scratchFile("labels.csv", labels) : undefined,
  });
  const workspace = new Workspace(data);
  workspace.open(0);
  const { table } = workspace;
  const editors = data.sites.map((site) => workspace.editorOf(site));
  const folders = new FolderTree(table.all, table.addresses, "").rows(() => true);
  return {
    options,
    workspace,
    editors,
    folders,
    overrides: () => workspace.csvFor("correcting"),
    markFolder: (prefix: string, inside: boolean) =>
      editors[0].mark(
        folders.find((folder) => folder.prefix === `u.example${prefix}`)!.pages,
        inside,
        `u.example${prefix}`,
      ),
    flip: (path: string, site = 0) => editors[site].flip([table.urls.indexOf(U + path)]),
    shown: (site = 0) => table.urls.filter((_, row) => editors[site].shown.value[row]).sort(),
    /** The URLs in each site's archive, read from its bytes. */
    async written() {
      const output = join(scratchFolder(), "out/");
      const overrides = scratchFile("overrides.csv", workspace.csvFor("correcting"));
      const { outputs } = await filter([crawl], { ...options, overrides, output });
      const urlsIn = (path: string) =>
        gunzipSync(readFileSync(path))
          .toString()
          .matchAll(/Target-URI: (.*)\r/g);
      return outputs.map(({ path }) => [...new Set(Array.from(urlsIn(path), ([, url]) => url))].sort());
    },
  };
}

const pathsIn = (urls: string[], pattern: RegExp) =>
  urls.filter((url) => pattern.test(url)).map((url) => url.slice(U.length));

describe("overrides", () => {
  test("a flipped folder is one line, and a page that goes the other way another", async () => {
    const { markFolder, flip, overrides } = await open();
    markFolder("/chem/old/", false);
    flip("/chem/old/2");
    expect(overrides()).toBe(
      `url,label,override-type\n${U}/chem/old/**,out,correction\n${U}/chem/old/2,in,correction\n`,
    );
  });

  test("a folder that goes out from under an `in` prefix takes its documents, and leaves the stylesheet that others use", async () => {
    const { markFolder, written } = await open({ given: `${U}/*,in` });
    markFolder("/news/", false);
    markFolder("/shared/", false);
    expect(pathsIn((await written())[0], /news|shared/)).toEqual(["/shared/site.css"]);
  });

  test.each([
    ["the report", "", true],
    ["a given line", `${U}/news/*,out`, false],
  ])("a page that comes back from a folder that %s put out has its stylesheet", async (_, given, isFlipped) => {
    const { markFolder, flip, written } = await open({ seeds: [`${U}/`], given });
    if (isFlipped) markFolder("/news/", false);
    flip("/news/2");
    expect(pathsIn((await written())[0], /news/)).toEqual(["/news/2", "/news/news.css"]);
  });

  test("documents come and go with the pages that link to them", async () => {
    const { flip, shown, editors } = await open();
    flip("/news/1");
    expect(editors[0].marking.status.value).toBe("1 page and 3 documents marked in.");
    flip("/chem/");
    expect(pathsIn(shown(), /pdf/)).toEqual(["/news/minutes.pdf", "/news/private.pdf", "/uploads/1.pdf"]);
  });

  test("a page brings the documents of its folder that filter would give it: its own, and those that no page links to", async () => {
    const { flip, shown } = await open();
    flip("/news/1");
    const rerun = await open({ given: `url,label,override-type\n${U}/news/1,in,correction` });
    expect(rerun.shown()).toContain(`${U}/news/private.pdf`);
    expect(shown()).toEqual(rerun.shown());
  });

  test.each([
    ["no lines", ""],
    ["lines for one of them", `url,label,seed\n${U}/chem/old/1,out,${U}/start`],
  ])("of two seeds that land on one page, with %s, each keeps its own corrections", async (_, given) => {
    const { flip, shown, written, workspace } = await open({ seeds: [`${U}/start`, `${U}/chem/`], given });
    flip("/chem/old/2", 1);
    const listed = (await written()).map((urls) => urls.filter((url) => workspace.table.urls.includes(url)));
    expect(listed).toEqual([shown(0), shown(1)]);
  });

  test("a takedown outlives the flip of its folder, and yields to a flip of its own", async () => {
    const { markFolder, flip, written, editors } = await open({ given: `${U}/news/private.pdf,out` });
    markFolder("/news/", true);
    expect(editors[0].marking.status.value).toContain("an override takes down 1 more");
    expect(pathsIn((await written())[0], /news.*pdf/)).toEqual(["/news/minutes.pdf"]);
    flip("/news/private.pdf");
    expect(pathsIn((await written())[0], /news.*pdf/)).toEqual(["/news/minutes.pdf", "/news/private.pdf"]);
  });

  test("what was undone leaves no line", async () => {
    const { editors, markFolder, overrides } = await open();
    markFolder("/news/", true);
    editors[0].marking.undo();
    expect(overrides()).toBe("url,label\n");
  });

  test("a loaded file outranks earlier marks, and cannot end a takedown with a correction", async () => {
    const { workspace, flip, shown } = await open({ given: `${U}/chem/old/1,out` });
    flip("/news/1");
    flip("/news/2");
    workspace.load(
      "x.csv",
      `URL;Label;Override type\n${U}/news/1;OUT;\n${U}/chem/old/1;in;Correction\n${U}/news/3;in;`,
    );
    expect(pathsIn(shown(), /news|old\/1/)).toEqual(["/news/2", "/news/3", "/news/private.pdf"]);
  });
});

describe("takedowns", () => {
  test("of single pages outlive the tick of a folder or a search that holds nothing else", async () => {
    const given = ["1", "2", "*"].map((name) => `${U}/chem/old/${name},out`).join("\n");
    const { markFolder, folders, editors, written } = await open({ given });
    markFolder("/chem/old/", true);
    editors[0].mark(folders.find(({ prefix }) => prefix.endsWith("/old/"))!.pages, true);
    expect(editors[0].marking.status.value).toContain("takes down 3 more");
    expect(pathsIn((await written())[0], /old/)).toEqual([]);
  });

  test("are lifted in so many words", async () => {
    const { flip, editors } = await open({ given: `${U}/chem/old/1,out` });
    flip("/chem/old/1");
    expect(editors[0].marking.status.value).toBe("1 page marked in, which lifts 1 takedown.");
  });

  test("of a folder still hold for a page that is unticked again, and for its picture", async () => {
    const crawl = warcFile([
      page(`${U}/chem/`, "Chemistry"),
      ...["ann", "bob", "cy"].flatMap((name) => [
        page(`${U}/chem/staff/${name}`, name, [], `<img src="${name}.png">`),
        response(`${U}/chem/staff/${name}.png`, name, { mime: "image/png" }),
      ]),
    ]);
    const { markFolder, flip, written } = await open({ crawl, given: `${U}/chem/staff/*,out` });
    markFolder("/chem/staff/", true);
    flip("/chem/staff/ann");
    expect(pathsIn((await written())[0], /ann|bob/)).toEqual(["/chem/staff/bob", "/chem/staff/bob.png"]);
  });

  test("in a loaded file are named, and the download spares nothing that goes with them", async () => {
    const crawl = warcFile([
      page(`${U}/chem/`, "Chemistry", ["ann"]),
      page(`${U}/chem/ann`, "Ann", [], '<script src="ann.js"></script>'),
      response(`${U}/chem/ann.js`, `open("${U}/chem/cv.pdf")`, { mime: "text/javascript" }),
      pdf(`${U}/chem/cv.pdf`),
    ]);
    const [{ workspace, written }, rerun] = [await open({ crawl }), await open({ crawl, given: `${U}/chem/ann,out` })];
    const outcome = workspace.load("x.csv", `${U}/chem/ann,out`);
    expect(await written()).toEqual(await rerun.written());
    expect(outcome).toContain("1 takedown that this run was not given");
  });

  test("that a loaded file lifted are takedowns again once their rows are unticked", async () => {
    const { workspace, flip, overrides } = await open({ given: `${U}/chem/old/1,out` });
    workspace.load("saved.csv", `url,label,override-type\n${U}/chem/old/1,in,exception`);
    flip("/chem/old/1");
    expect(overrides()).toBe(`url,label\n${U}/chem/old/1,out\n`);
  });

  test("that a loaded file lifts are counted", async () => {
    const { workspace } = await open({ given: `${U}/chem/old/**,out` });
    expect(workspace.load("old.csv", `${U}/chem/old/1,in`)).toContain("It lifts 1 takedown.");
  });
});

describe("work", () => {
  test("that a loaded file replaced can be had back", async () => {
    const { workspace, flip, shown } = await open();
    flip("/news/1");
    const before = shown();
    workspace.load("wrong.csv", "*,out,correction");
    expect(shown()).toEqual([]);
    workspace.undoLoad();
    expect([shown(), workspace.unsaved.value]).toEqual([before, ["correcting"]]);
  });

  test("reads the same in two tabs, whichever site each opened first, and arrives in one step", async () => {
    const { workspace, flip } = await open({ seeds: [`${U}/chem/`, `${U}/maths/`] });
    for (const site of [0, 1]) flip("/news/1", site);
    const other = new Workspace(workspace.data);
    other.open(1);
    const stored: unknown[] = [];
    effect(() => void stored.push(other.work));
    other.work = workspace.work;
    expect(stored).toEqual([undefined, workspace.work]);
  });
});

describe("what the screen shows is what filter then writes", () => {
  const PAGES = [
    ...["/", "/about", "/chem/", "/chem/1", "/chem/2", "/chem/old/", "/chem/old/1", "/chem/old/*"],
    ...["/maths/", "/maths/index.html", "/maths/1", "/news/1", "/news/2"],
  ].map((path) => U + path);
  const ALL_PAGES = [...PAGES, "http://v.example/", "http://v.example/x/1"];
  const FOLDERS = [
    ...["/", "/uploads/", "/uploads/chem/", "/chem/", "/chem/old/", "/maths/files/", "/news/"].map((path) => U + path),
    ...["http://v.example/x/", "http://files.example/", "http://cdn.u.example/a/"],
  ];
  const somePages = fc.uniqueArray(fc.constantFrom(...ALL_PAGES), { maxLength: 3 });
  const document = fc.record({
    folder: fc.constantFrom(...FOLDERS),
    way: fc.constantFrom("link", "link", "link", "redirect", "embed", "script", "feed"),
    users: somePages,
  });
  const url = fc.constantFrom("/*", "/news/*", "/news/1", "/chem/*", "/chem/old/**", "/chem/1", "/ma*", "/uploads/*");
  const line = fc.tuple(
    url,
    fc.constantFrom("in,,", "out,,", "out,,", "in,yes,", "out,yes,", "in,,correction", "out,,correction"),
    fc.constantFrom("", `${U}/chem/`),
  );
  const lines = fc
    .uniqueArray(line, { selector: ([url, , seed]) => url + seed, maxLength: 3 })
    .map((some) => ["url,label,pages-only,override-type,seed", ...some.map((cells) => U + cells.join())].join("\n"));
  const act = fc.tuple(
    fc.constantFrom("folder", "folder", "row", "row", "boundary", "undo"),
    fc.nat(),
    fc.nat(),
    fc.boolean(),
  );
  const scene = fc.record({
    documents: fc.array(document, { minLength: 4, maxLength: 12 }),
    seeds: fc.constantFrom(
      [`${U}/chem/`],
      [`${U}/`],
      [`${U}/start`],
      [`${U}/start`, `${U}/maths/`],
      [`${U}/start`, `${U}/chem/`],
    ),
    method: fc.constantFrom("prefix", "auto"),
    given: lines,
    acts: fc.array(act, { minLength: 1, maxLength: 5 }),
  });

  /** Each page has a stylesheet of its own folder. */
  const sheetOf = (page: string) => new URL("style.css", page).href;

  function crawlWith(documents: { folder: string; way: string; users: string[] }[]) {
    const parts = documents.map(({ folder, way, users }, number) => {
      const [file, via] = [`${folder}${number}.pdf`, `${U}/${way}/${number}`];
      const [html, carrier] = {
        link: [`<a href="${file}">a</a>`],
        embed: [`<embed src="${file}">`],
        redirect: [`<a href="${via}">a</a>`, redirect(via, file)],
        script: [`<script src="${via}"></script>`, response(via, `open("${file}")`, { mime: "text/javascript" })],
        feed: [`<script>get("${via}")</script>`, response(via, `["${file}"]`, { mime: "application/json" })],
      }[way]!;
      return { users, html, records: [pdf(file), ...(carrier ? [carrier] : [])] };
    });
    const bodyOf = (url: string) => parts.flatMap(({ users, html }) => (users.includes(url) ? html : [])).join("");
    return warcFile([
      ...ALL_PAGES.map((url) => page(url, url, ["./", "1", "../"], sheet("style.css") + bodyOf(url))),
      ...[...new Set(ALL_PAGES.map(sheetOf))].map(css),
      ...parts.flatMap(({ records }) => records),
      redirect(`${U}/start`, `${U}/chem/`),
    ]);
  }

  test("whatever was given and whatever is flipped, and again once the download is loaded back", async () => {
    const property = fc.asyncProperty(scene, async ({ documents, acts, ...options }) => {
      const { workspace, editors, folders, shown, written, overrides } = await open({
        ...options,
        crawl: crawlWith(documents),
      });
      const { table } = workspace;
      for (const [kind, site, target, inside] of acts) {
        const editor = editors[site % editors.length];
        const { pages, prefix } = folders[target % folders.length];
        const { alternatives } = editor.site;
        if (kind === "folder") editor.mark(pages, inside, prefix);
        else if (kind === "row") editor.flip([target % table.all.length]);
        else if (kind === "boundary") editor.corrections.takeBoundary(alternatives[target % (alternatives.length + 1)]);
        else editor.marking.undo();
      }
      const [archives, screens] = [await written(), editors.map((_, site) => shown(site))];
      archives.forEach((urls, site) => {
        expect(urls.filter((url) => table.urls.includes(url))).toEqual(screens[site]);
        const added = screens[site].filter((url) => !editors[site].corrections.found[table.urls.indexOf(url)]);
        expect(urls).toEqual(expect.arrayContaining(added.filter((url) => ALL_PAGES.includes(url)).map(sheetOf)));
      });

      const download = overrides();
      workspace.work = undefined;
      workspace.load("overrides.csv", download);
      expect(editors.map((_, site) => shown(site))).toEqual(screens);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  }, 120_000);
});

describe("labels", () => {
  async function rerun({ workspace, options }: Awaited<ReturnType<typeof open>>) {
    const labels = workspace.csvFor("labelling");
    return { labels, ...(await detect([CRAWL], { ...options, labels: scratchFile("l.csv", labels) })) };
  }

  test("with none given, they start from the boundary", async () => {
    const report = await open();
    report.workspace.switchTo("labelling");
    for (const number of [1, 2, 3]) report.flip(`/news/${number}`);
    const { sites, warnings } = await rerun(report);
    expect(sites[0].scores).toMatchObject({ precision: 1, recall: 5 / 8 });
    expect(warnings).toEqual([]);
    expect(report.overrides()).toBe("url,label\n");
  });

  test("a site that was looked at and found right is in the download, also after a reload", async () => {
    const { workspace } = await open({ seeds: [`${U}/chem/`, `${U}/maths/`] });
    workspace.setLookedAt(workspace.data.sites[1], true);
    const reloaded = new Workspace(workspace.data);
    reloaded.work = workspace.work;
    expect(reloaded.csvFor("labelling")).toContain(`/maths/,in,${U}/maths/`);
  });

  test("the given ones come back with the changes, also those for pages that the crawl lacks", async () => {
    const report = await open({ labels: `url,label\n${U}/news/1,in\n${U}/chem/,in\n${U}/gone,in\n` });
    report.flip("/chem/");
    report.flip("/news/2");
    expect((await rerun(report)).labels).toBe(
      `url,label\n${U}/news/1,in\n${U}/chem/,out\n${U}/gone,in\n${U}/news/2,in\n`,
    );
  });

  test("however they were given and whatever is flipped, a new run counts the errors that the screen showed", async () => {
    const some = fc.uniqueArray(fc.constantFrom("/start", "/", "/chem/old/1", "/chem/old/*", "/maths/", "/news/1"), {
      minLength: 1,
    });
    const list = some.map((paths) => paths.map((path) => U + path).join("\n"));
    const rows = fc.tuple(some, fc.infiniteStream(fc.constantFrom("in,", "out,", `in,${U}/chem/`, `out,${U}/news/1`)));
    const table = rows.map(([paths, cells]) =>
      ["url,label,seed", ...paths.map((path) => `${U}${path},${cells.next().value}`)].join("\n"),
    );
    const flips = fc.array(fc.tuple(fc.constantFrom(...PATHS), fc.nat(1)), { maxLength: 4 });
    const property = fc.asyncProperty(fc.oneof(list, table), flips, async (labels, flips) => {
      const report = await open({ labels, seeds: [`${U}/chem/`, `${U}/news/1`] });
      for (const [path, site] of flips) report.flip(path, site);
      const { sites } = await rerun(report);
      report.editors.forEach(({ labelling, errors }, site) => {
        const labelled = labelling.ticks.value.filter((label) => label < 2).length;
        const accuracy = labelling.hasLabels.value ? 1 - errors.value.size / labelled : 0;
        expect(sites[site].scores!.accuracy).toBeCloseTo(accuracy, 9);
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});
