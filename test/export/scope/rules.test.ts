import { execFileSync } from "node:child_process";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { scope } from "../../../src/jobs/scope.js";
import { sitecarve } from "../../support/cli.js";
import { page, redirect, warcFile } from "../../support/warc.js";
import { admits, CRAWLERS, crawlOf, image, numbered, WWW } from "./support.js";

const CHEM = [`${WWW}/chem/`, `${WWW}/chem/staff.html`, "https://chem.example.edu/", "https://chem.example.edu/lab"];
const OTHERS = [`${WWW}/`, `${WWW}/phys/`, `${WWW}/chem/calendar/1`, `${WWW}/chem/calendar/2`];

/** The arguments that a real shell would hand to wget. */
function argumentsOf(command: string) {
  return execFileSync("sh", ["-c", command.replace(/^wget/, "printf '%s\\n'")], { encoding: "utf8" }).split("\n");
}

describe("a site over two hosts, less a folder", () => {
  const site = crawlOf(CHEM, OTHERS, { html: '<img src="/assets/a.png">', records: [image(`${WWW}/assets/a.png`)] });

  test("for Heritrix", async () => {
    expect((await site.scope("heritrix")).config.split("\n")).toEqual([
      `${WWW}/chem/`,
      "+http://(edu,example,chem,)/",
      "+http://(edu,example,www,)/chem/",
      "-http://(edu,example,www,)/chem/calendar/",
    ]);
  });

  test("for Browsertrix, where several seeds share the rules", async () => {
    expect((await site.scope("browsertrix", [CHEM[0], CHEM[2]])).config).toBe(String.raw`seeds:
  - url: 'https://www.example.edu/chem/'
    scopeType: custom
    include: &include
      - '^https?://chem\.example\.edu/'
      - '^https?://www\.example\.edu/chem/'
    exclude: &exclude
      - '^https?://www\.example\.edu/chem/calendar/'
  - url: 'https://chem.example.edu/'
    scopeType: custom
    include: *include
    exclude: *exclude`);
  });

  test("for wget, with nothing else on standard output", () => {
    const { stdout, stderr } = sitecarve("scope", ...site.args, "--for", "wget");
    expect(stdout).toBe(String.raw`wget -r -l inf -p -H --domains='chem.example.edu,www.example.edu' \
  --accept-regex '^https?://(chem\.example\.edu/|www\.example\.edu/chem/|www\.example\.edu/assets/)' \
  --reject-regex '^https?://www\.example\.edu/chem/calendar/' \
  'https://www.example.edu/chem/'
`);
    expect(stderr).toMatch(/wrongly admit 0 pages, miss 0 of the site's 4 pages, and save/);
  });
});

test("the bytes saved are those of the pages kept out and of what only they load", async () => {
  const kept = [page(CHEM[0], "Home", [OTHERS[1]], '<img src="/a.png">'), image(`${WWW}/a.png`)];
  const dropped = [page(OTHERS[1], "Physics", [], '<img src="/a.png"><img src="/b.png">'), image(`${WWW}/b.png`)];
  const crawl = warcFile([...kept, ...dropped], "crawl.warc");
  const { trial } = await scope([crawl], { for: "heritrix", seeds: [CHEM[0]], method: "prefix" });
  expect(trial.savedBytes).toBe(Buffer.concat(dropped).length);
  expect(trial.crawlBytes).toBe(Buffer.concat([...kept, ...dropped]).length);
});

test("opaque addresses get one wide rule and a plain warning", async () => {
  const [even, odd] = [0, 1].map((start) => numbered(40, (at) => `${WWW}/view?id=${100 + 2 * at + start}`));
  const { config, trial, warnings } = await crawlOf(even, odd).scope("browsertrix");
  expect(config.match(/\^https/g)).toHaveLength(1);
  expect(trial).toMatchObject({ wronglyAdmitted: odd, missed: [] });
  expect(warnings).toMatchObject([{ code: "scope-too-wide", message: expect.stringMatching(/cannot express/) }]);
});

test("Heritrix folds case and has no end anchor, so it admits what the others can reject", async () => {
  const site = crawlOf([CHEM[0], `${CHEM[0]}12`, `${CHEM[0]}a`], [`${CHEM[0]}1`, `${CHEM[0]}A`]);
  expect((await site.scope("heritrix")).trial).toMatchObject({
    wronglyAdmitted: [`${CHEM[0]}1`, `${CHEM[0]}A`],
    missed: [],
  });
  expect((await site.scope("wget")).trial).toMatchObject({ wronglyAdmitted: [], missed: [] });
});

test("a seed whose folder is wider than its site needs a Heritrix setting", async () => {
  const site = crawlOf(
    [`${WWW}/chem.html`, ...CHEM],
    numbered(30, (at) => `${WWW}/dept${at}/`),
  );
  const { config, trial, warnings } = await site.scope("heritrix");
  expect(config).toMatch(/^# Set seedsAsSurtPrefixes to false/);
  expect(trial.wronglyAdmitted).toEqual([]);
  expect(warnings).toMatchObject([
    { code: "scope-needs-setting", message: expect.stringContaining(`${WWW}/chem.html`) },
  ]);
});

test("a folder is not rejected where that would block an asset", async () => {
  const asset = `${WWW}/chem/calendar/icon.png`;
  const site = crawlOf(CHEM, OTHERS, { html: `<img src="${asset}">`, records: [image(asset)] });
  expect((await site.scope("heritrix")).config).toMatch(/-\S+\/calendar\/1\n-\S+\/calendar\/2$/);
  expect((await site.scope("browsertrix")).config).toMatch(/calendar\/'$/);
});

test("an asset beside the pages of others does not open their folder", async () => {
  const images = numbered(30, (at) => `${WWW}/photo${at}.png`);
  const html = images.map((url) => `<img src="${url}">`).join("");
  const { config } = await crawlOf(CHEM.slice(0, 2), [`${WWW}/`], { html, records: images.map(image) }).scope("wget");
  const paths = ["/photo7.png", "/new.pdf?ver=2", "/about.html", "/phys/", "/phys/photo.png", "/view?file=a.png"];
  expect(paths.filter((path) => admits("wget", config)(WWW + path))).toEqual(paths.slice(0, 2));
});

test("no asset opens the whole of its host, however many there are", async () => {
  const frames = numbered(20, (at) => `https://video${at}.example/embed?v=1`);
  const html = frames.map((url) => `<iframe src="${url}"></iframe>`).join("");
  const isIn = admits("wget", (await crawlOf(CHEM, [], { html }).scope("wget")).config);
  expect(frames.filter(isIn)).toEqual(frames);
  expect(isIn("https://video1.example/popular")).toBe(false);
});

test("a redirect to an outside page gets no rule", async () => {
  const records = [redirect(`${WWW}/old/chem`, CHEM[1]), redirect(`${WWW}/old/phys`, OTHERS[1])];
  const html = '<a href="/old/chem">one</a><a href="/old/phys">two</a>';
  const isIn = admits("wget", (await crawlOf(CHEM, OTHERS, { html, records }).scope("wget")).config);
  expect([isIn(`${WWW}/old/chem`), isIn(`${WWW}/old/phys`)]).toEqual([true, false]);
});

test("a page that only outside pages link to is reported", async () => {
  const crawl = warcFile([page(CHEM[0], "", [OTHERS[1]]), page(OTHERS[1], "", [CHEM[1]]), page(CHEM[1], "")]);
  const { trial, warnings } = await scope([crawl], { for: "wget", seeds: [CHEM[0]], method: "prefix" });
  expect(trial.unreachable).toEqual([CHEM[1]]);
  expect(warnings).toMatchObject([{ code: "scope-needs-seeds" }]);
});

test("the signs of a shell, of YAML and of a pattern stay text", async () => {
  const folder = `${WWW}/it's$(true);a+b/`;
  const site = crawlOf([folder, `${folder}x`], [`${WWW}/`]);
  const pattern = String.raw`^https?://www\.example\.edu/it's\$\(true\);a\+b/`;
  expect(argumentsOf((await site.scope("wget")).config).slice(-4)).toEqual(["--accept-regex", pattern, folder, ""]);
  expect((await site.scope("browsertrix")).config).toContain(`- '${pattern.replace("'", "''")}'`);
});

test("--uncaptured lists the in-site links that have no record", () => {
  const links = ["new.html", "old", "secret.html", "calendar/3", "/bio/", "mailto:a@example.edu"];
  const html = links.map((href) => `<a href="${href}">link</a>`).join("");
  const records = [redirect(`${CHEM[0]}old`, "moved.html")];
  const { args } = crawlOf(CHEM, OTHERS, { html, records, barred: `${CHEM[0]}secret*,out` });
  const { stdout } = sitecarve("scope", ...args, "--for", "wget", "--uncaptured");
  expect(stdout).toBe(`${CHEM[0]}moved.html\n${CHEM[0]}new.html\n`);
});

test("the printed rules admit the whole site, and just the outside pages that the trial names", async () => {
  const path = fc.stringMatching(/^[ab.]?[abA](\/[ab]{1,2}){0,2}(\/|-1|\?id=1|\?id=12)?$/);
  const pages = fc.uniqueArray(fc.tuple(path, fc.boolean()), {
    selector: ([text]) => text,
    maxLength: 40,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(pages, async (list) => {
      const [own, outside] = [true, false].map((side) =>
        list.flatMap(([text, is]) => (is === side ? `${WWW}/${text}` : [])),
      );
      const inside = [`${WWW}/home/`, ...own];
      const site = crawlOf(inside, outside);
      for (const name of CRAWLERS) {
        const { config, trial } = await site.scope(name);
        const isIn = admits(name, config);
        expect(inside.filter((url) => !isIn(url))).toEqual([]);
        expect(trial.wronglyAdmitted).toEqual(outside.filter(isIn).sort());
      }
    }),
    { seed: 1, numRuns: 25 },
  );
}, 30_000);
