import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { detect, type DetectOptions } from "../../src/index.js";
import { carve, image, overrides, readCsv, SEED } from "../support/carve.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { HOST } from "../support/sites.js";
import { page, warcFile } from "../support/warc.js";

const CHEMISTRY = ["fixtures/chemistry/crawl.warc.gz"];
const urlsOf = ({ sites }: { sites: { pages: { url: string }[] }[] }) =>
  sites.map(({ pages }) => pages.map(({ url }) => url));

async function save(inputs: string[], options: DetectOptions) {
  const path = join(scratchFolder(), "saved.csv");
  const result = await detect(inputs, { ...options, saveOverrides: path });
  const lines = readCsv(path).map((row) => `${row.url},${row.label}${row["pages-only"] ? "" : ",takedown"}`);
  return { path, result, lines };
}

test.each([1, 2, 3, 4])(
  "the overrides for alternative %i give its very archive",
  async (alternative) => {
    const options = { seeds: ["https://www.example.edu/chemistry/"], method: "auto" } as const;
    const { path } = await save(CHEMISTRY, { ...options, alternative });
    const [chosen, saved] = [
      await carve(CHEMISTRY, { ...options, alternative }),
      await carve(CHEMISTRY, { ...options, overrides: path }),
    ];
    expect(saved.ledger.map(({ decision }) => decision)).toEqual(chosen.ledger.map(({ decision }) => decision));
    expect(saved.codes).toEqual([]);
  },
  30_000,
);

test("a folder is one line, and the method's own boundary is none", async () => {
  expect((await save(CHEMISTRY, { alternative: 1 })).lines).toEqual(["https://www.example.edu/chemistry/notes/*,out"]);
  expect((await save(CHEMISTRY, {})).lines).toEqual([]);
});

test("saving a doubtful boundary confirms it", async () => {
  const seeds = ["https://www.example.edu/"];
  const { path, result } = await save(CHEMISTRY, { seeds });
  expect(result.sites[0].review).toMatchObject([{ code: "doubtful-boundary" }]);
  const again = await detect(CHEMISTRY, { seeds, overrides: path });
  expect([urlsOf(again), again.sites[0].review, again.warnings]).toEqual([urlsOf(result), [], []]);
});

const pagesAt = (...paths: string[]) =>
  paths.map((path) => page(HOST + path, path, [], '<img src="/shared/logo.png">'));
const pagesOnly = (...lines: string[]) =>
  scratchFile("given.csv", ["url,label,Pages only", ...lines.map((line) => `${HOST}${line},yes`)].join("\n"));

test("next month's pages fall on the right side, and keep the files that they load from the other", async () => {
  const others = ["", "news/", "news/a", "physics/", "shared/help"];
  const may = pagesAt("chem/", "chem/a", ...others);
  const given = pagesOnly(...others.map((path) => `${path},out`));
  const { path, lines } = await save([warcFile(may)], { seeds: [SEED], method: "host", overrides: given });
  expect(lines).toEqual([`${HOST}*,out`, `${SEED}*,in`]);
  const june = [...may, ...pagesAt("chem/new", "biology/"), image(`${HOST}shared/logo.png`)];
  expect((await carve(june, { method: "host", overrides: path })).urls).toEqual([
    SEED,
    `${SEED}a`,
    `${SEED}new`,
    `${HOST}shared/logo.png`,
  ]);
});

test("takedowns stay as they are, neither wider nor weaker, while pages that were put in become a folder", async () => {
  const crawl = [page(SEED, "Chemistry"), ...pagesAt("chem/blog/a", "chem/blog/b", "physics/", "lab/a", "lab/b")];
  const takedowns = ["chem/gone", "chem/blog/a", "chem/blog/b", "physics/"].map((path) => `${HOST}${path},out`);
  const given = overrides(...takedowns, `${HOST}lab/a,in`, `${HOST}lab/b,in`);
  const { lines } = await save([warcFile(crawl)], { seeds: [SEED], method: "prefix", overrides: given });
  expect(lines).toEqual([...takedowns.map((line) => `${line},takedown`), `${HOST}lab/*,in`]);
});

test("a pages-only line never weakens a takedown", async () => {
  const crawl = [
    page(SEED, "Chemistry", [], '<img src="lab/me.png">'),
    page(`${SEED}lab/`, "Lab"),
    image(`${SEED}lab/me.png`),
  ];
  for (const rows of [
    ["out,,yes", "out,,"],
    ["out,,", `out,${SEED},yes`],
    ["out,,", `in,${SEED},yes`],
  ]) {
    const text = ["url,label,seed,pages-only", ...rows.map((row) => `${SEED}lab/*,${row}`)].join("\n");
    expect((await carve(crawl, { overrides: scratchFile("both.csv", text) })).urls).toEqual([SEED]);
  }
});

test("saved lines keep their meaning without their header, and are refused without their labels", async () => {
  const crawl = [...pagesAt("chem/", "physics/"), image(`${HOST}shared/logo.png`)];
  const headless = scratchFile("saved.csv", `${HOST}*,out,${SEED},yes\n${SEED}*,in,${SEED},yes\n`);
  expect((await carve(crawl, { method: "host", overrides: headless })).urls).toEqual([SEED, `${HOST}shared/logo.png`]);
  const unlabelled = scratchFile("saved.csv", `url,seed,pages-only\n${HOST}*,${SEED},yes\n`);
  await expect(carve(crawl, { overrides: unlabelled })).rejects.toThrow("an override needs a label");
});

test("the lines are for their own seed, and those of other seeds are carried over", async () => {
  const seeds = ["https://www.example.edu/chemistry/", "https://www.example.edu/history/"];
  const first = await save(CHEMISTRY, { seeds, only: [seeds[0]], alternative: 1 });
  const second = await save(CHEMISTRY, { seeds, only: [seeds[1]], alternative: 2, overrides: first.path });
  const both = await detect(CHEMISTRY, { seeds, overrides: second.path });
  expect(urlsOf(both)).toEqual([...urlsOf(first.result), ...urlsOf(second.result)]);
}, 30_000);

test("the given overrides are never written over", async () => {
  const path = overrides(`${SEED}a,out`);
  await expect(detect(CHEMISTRY, { overrides: path, saveOverrides: path, force: true })).rejects.toThrow("input");
  expect(readFileSync(path, "utf8")).toBe(`url,label\n${SEED}a,out`);
});

test("any boundary comes back, in as few lines as any set of folders and pages can give it", async () => {
  const paths = ["", "a/", "a/x", "a/b/", "a/b/y", "c/z", "c/w"];
  const rules = [...["", "a/", "a/b/", "c/"].map((folder) => `${folder}*`), ...paths];
  const crawl = [warcFile(pagesAt(...paths))];
  /** By trying every set of rules of that size. A later rule is more specific. */
  const canDo = (wanted: boolean[], size: number, from = 0, sides = paths.map(() => true)): boolean =>
    size === 0
      ? sides.every((side, at) => side === wanted[at])
      : rules.slice(from).some((rule, offset) =>
          [true, false].some((inside) => {
            const matches = (path: string) => (rule.endsWith("*") ? path.startsWith(rule.slice(0, -1)) : path === rule);
            return canDo(
              wanted,
              size - 1,
              from + offset + 1,
              sides.map((side, at) => (matches(paths[at]) ? inside : side)),
            );
          }),
        );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { minLength: 7, maxLength: 7 }), async (wanted) => {
      const options = { seeds: [HOST], method: "host" } as const;
      const given = pagesOnly(...paths.map((path, at) => `${path},${wanted[at] ? "in" : "out"}`));
      const { path, lines } = await save(crawl, { ...options, overrides: given });
      const [urls] = urlsOf(await detect(crawl, { ...options, overrides: path }));
      expect(paths.map((each) => urls.includes(HOST + each))).toEqual(wanted);
      expect(lines.length).toBe([0, 1, 2, 3, 4].find((size) => canDo(wanted, size)));
    }),
    { seed: 13, numRuns: 25 },
  );
});
