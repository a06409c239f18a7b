import { expect, test } from "@jest/globals";
import { sitecarve } from "../support/cli.js";
import { crawlFile, detectWith, HOST, SEED } from "./site.js";

const CHEM = ["/chem/", "/chem/a,b", "/chem/caf%C3%A9", "/chem/cal/1", "/chem/cal/2"];

const table = (...rows: string[]) => `url,label\n${rows.map((row) => HOST + row).join("\n")}`;
const without = (...paths: string[]) => CHEM.filter((path) => !paths.includes(path));

test.each<[string, string, string[]]>([
  ["a prefix", table("/chem/cal/*,out"), without("/chem/cal/1", "/chem/cal/2")],
  ["a URL beats a prefix", table("/chem/cal/2,in", "/chem/cal/*,out"), without("/chem/cal/1")],
  ["the longer prefix wins", table("/chem/cal*,in", "/chem/ca*,out"), without("/chem/caf%C3%A9")],
  ["a folder's URL is its front page alone", table("/phys/,in"), [...CHEM, "/phys/index.html"]],
  ["index* is not the whole folder", table("/phys/index*,in"), [...CHEM, "/phys/index.html"]],
  ["nor is index.html*", table("/phys/index.html*,in"), [...CHEM, "/phys/index.html"]],
  ["a prefix in another spelling", "HTTPS://WWW.example.edu/chem/café*,out", without("/chem/caf%C3%A9")],
  ["a bare host", "www.example.edu*,in", [...CHEM, "/phys/index.html", "/phys/x"]],
  ["a star alone", `*,out\n${SEED},in`, ["/chem/"]],
])("%s", async (_, content, expected) => {
  const { paths, warnings } = await detectWith("overrides", content);
  expect(paths).toEqual([expected]);
  expect(warnings).toEqual([]);
});

test("a prefix can end inside a query", async () => {
  const crawl = crawlFile("/view?t=caf%C3%A9&p=1", "/view?t=tea");
  const { paths } = await detectWith("overrides", table("/view?t=café&*,in"), { crawl });
  expect(paths).toEqual([[...CHEM, "/view?t=caf%C3%A9&p=1"]]);
});

test("a seed's own rule outranks the same rule for every seed", async () => {
  const content = `url,label,seed\n${HOST}/phys/x,in,${SEED}\n${HOST}/phys/x,out,`;
  const { paths } = await detectWith("overrides", content, { seeds: [SEED, `${HOST}/phys/`] });
  expect(paths).toEqual([[...CHEM, "/phys/x"], ["/phys/index.html"]]);
});

test("an override that does nothing gets a warning with its line", async () => {
  const rows = ["/chem/notes.pdf,out,", "/gone,out,", "/bio/*,in,", "/chemistry,out,", "/phys/x,in,other.example"];
  const { warnings } = await detectWith("overrides", table(...rows).replace("label", "label,seed"));
  expect(warnings).toEqual([
    expect.stringMatching(/line 3 matches no capture/),
    expect.stringMatching(/line 4 matches no capture/),
    expect.stringMatching(/line 5 names only a redirect/),
    expect.stringMatching(/line 6 is for other.example\/, which is not a seed/),
  ]);
  expect((await detectWith("overrides", "url,label\n")).warnings).toEqual([expect.stringMatching(/no overrides/)]);
});

test("overrides with no labels, or that contradict each other, are refused", async () => {
  await expect(detectWith("overrides", SEED)).rejects.toThrow(/line 1: an override needs a label/);
  await expect(detectWith("overrides", `${SEED}*,in\nhttps://www.example.edu/chem/*,out`)).rejects.toThrow(
    /out on line 2, but in on line 1/,
  );
});

test("detect's CSV goes straight back in, though a page's own URL ends in a star", async () => {
  const crawl = crawlFile("/phys/*", "/chem/*");
  const seeds = [SEED, `${HOST}/phys/`];
  const flags = seeds.flatMap((seed) => ["--seed", seed]);
  const csv = sitecarve("detect", crawl, ...flags, "--method", "prefix", "--format", "csv").stdout;

  const scored = await detectWith("labels", csv, { crawl, seeds });
  expect(scored.sites.map(({ scores }) => scores?.f1)).toEqual([1, 1]);
  expect(scored.warnings).toEqual([]);
  expect((await detectWith("overrides", csv, { crawl, seeds, method: "host" })).paths).toEqual(scored.paths);

  expect((await detectWith("overrides", table("/phys/*,in"), { crawl })).paths[0]).not.toContain("/phys/x");
  expect((await detectWith("overrides", table("/phys/**,in"), { crawl })).paths[0]).toContain("/phys/x");
});
