import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { filter, verify, type FilterOptions } from "../../src/index.js";
import { carve, image, overrides, readArchive, readCsv, SEED } from "../support/carve.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { idOf, page, record, response, warcFile, warcinfo } from "../support/warc.js";

const PHYSICS = "http://uni.example/physics/";
const info = warcinfo();
const logo = image("http://uni.example/logo.png");
const [chemistry, physics] = [SEED, PHYSICS].map((url) => page(url, "Home", [], '<img src="/logo.png">'));
const library = page("http://uni.example/library/", "Library");
const crawl = warcFile([info, chemistry, logo, physics, library]);

const run = (options: FilterOptions, input = crawl) => filter([input], { seeds: [SEED], method: "prefix", ...options });
const copiedInto = (path: string) =>
  readArchive(path)
    .slice(1)
    .map(({ bytes }) => bytes);

describe("provenance", () => {
  test("the opening warcinfo says how the file was made, and names no folder", async () => {
    const { records } = await carve([crawl], { overrides: overrides(`${SEED},in`) });
    expect(records[0].field("WARC-Filename")).toBe("site.warc.gz");
    expect(records[0].block.toString().split("\r\n")).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^software: sitecarve \d/),
        "source: crawl.warc.gz",
        "overrides: overrides.csv",
        "pages-only: false",
        `seed: ${SEED}`,
        "method: prefix",
      ]),
    );
    expect(records[0].bytes.toString()).not.toContain(dirname(crawl));
  });

  test("a file name cannot add a field", async () => {
    const { records } = await carve([warcFile([chemistry], "a\r\nseed: x.warc")]);
    expect(records[0].block.toString().match(/^seed:/gm)).toHaveLength(1);
  });

  test("an output records its own seed, and filtering it again keeps its history", async () => {
    const arguments_ = warcinfo(`wget-arguments: "-r" "${PHYSICS}" "${SEED}"\r\n`);
    const first = await carve([arguments_, physics, chemistry]);
    const second = await carve([first.output], { seeds: undefined });
    expect(second.result).toMatchObject({ sites: [{ seed: SEED }], failedSeeds: [] });
    expect(second.copied).toEqual([first.records[0].bytes, arguments_, chemistry]);
  });

  test("crawler arguments are warned of and never shown, and sourceInfo: false leaves them out", async () => {
    const secret = warcinfo(`wget-arguments: "--password=hunter2" "${SEED}"\r\n`);
    const home = response(SEED, "<p>Home", { fields: { "WARC-Warcinfo-ID": idOf(secret) } });
    const carried = await carve([secret, home]);
    expect(carried.copied).toEqual([secret, home]);
    expect(carried.codes).toEqual(["crawler-arguments"]);
    expect(JSON.stringify(carried.result)).not.toContain("hunter2");

    const omitted = await carve([secret, home], { sourceInfo: false });
    expect(omitted.copied).toEqual([home]);
    expect(omitted.codes).toEqual([]);
    expect(omitted.ledger[0].reason).toBe("no-source-info");
    expect(await verify([omitted.output])).toMatchObject({ findings: [] });
  });

  test("a stand-in warcinfo passes verification against the crawl", async () => {
    const folder = dirname(warcFile([info, chemistry], "1.warc"));
    writeFileSync(join(folder, "2.warc"), logo);
    const { output, records } = await carve([folder]);
    expect(records.map(({ type }) => type)).toEqual(["warcinfo", "warcinfo", "response", "warcinfo", "response"]);
    expect(await verify([output], { against: [folder] })).toMatchObject({ findings: [] });
  });
});

describe("several seeds", () => {
  const seeds = [SEED, PHYSICS];

  test("a file holds the union of their sites, each record once", async () => {
    const { copied, result, output } = await carve([crawl], { seeds });
    expect(copied).toEqual([info, chemistry, logo, physics]);
    expect(result.outputs).toMatchObject([{ path: output, seeds, records: 5, bytes: statSync(output).size }]);
  });

  test.each([false, true])("a new folder gets a self-contained archive for each (wacz: %s)", async (wacz) => {
    const folder = join(scratchFolder(), "new/sites/");
    const { outputs } = await run({ seeds, output: folder, wacz });
    const names = readdirSync(folder).sort();
    expect(names.map((name) => name.replace(/-[\da-f]{12}\./, "."))).toEqual(
      ["uni.example-chem", "uni.example-physics"].map((name) => name + (wacz ? ".wacz" : ".warc.gz")),
    );
    expect(outputs.map(({ path }) => basename(path!)).sort()).toEqual(names);
    expect(names.map((name) => copiedInto(join(folder, name)))).toEqual([
      [info, chemistry, logo],
      [info, logo, physics],
    ]);
  });

  test("names are safe, differ even where case is ignored, and do not depend on the batch", async () => {
    const paths = [
      "a-b/",
      "a/b/",
      "A/b/",
      "a/b/?x=../../y",
      "%2e%2e%2f/",
      "é/",
      `${"long/".repeat(90)}1`,
      `${"long/".repeat(90)}2`,
    ];
    const seeds = [...paths.map((path) => `http://uni.example/${path}`), "http://con.example/", "http://[::1]:8080/"];
    const input = warcFile(seeds.map((url) => page(url, "Home")));
    const [together, apart] = [scratchFolder(), scratchFolder()];
    await run({ seeds, output: together }, input);
    for (const only of seeds) await run({ seeds, only: [only], output: apart }, input);

    const names = readdirSync(together);
    expect(names).toHaveLength(seeds.length);
    for (const name of names) expect(name).toMatch(/^(?!con\.)\w[a-z\d.-]{1,140}$/);
    expect(readdirSync(apart)).toEqual(names);
  });

  test("a dead seed does not stop the others", async () => {
    const { outputs, failedSeeds } = await run({ seeds: ["http://gone.example/", SEED], output: scratchFolder() });
    expect(outputs.map(({ seeds }) => seeds)).toEqual([[SEED]]);
    expect(failedSeeds.map(({ seed }) => seed)).toEqual(["http://gone.example/"]);
  });
});

describe("accounting", () => {
  test("the ledger has a row for every record, at its offset", async () => {
    const { ledger, result, inputs } = await carve([warcFile([info, chemistry, physics], "crawl.warc")]);
    const [file, archives] = [inputs[0], "site.warc.gz"];
    expect(ledger).toMatchObject([
      { type: "warcinfo", decision: "kept", reason: "source-info", file, offset: "0", archives },
      { url: SEED, decision: "kept", reason: "page", status: "200", offset: `${info.length}`, archives },
      { url: PHYSICS, decision: "dropped", reason: "outside-page", mime: "text/html", archives: "" },
    ]);
    expect([result.kept.records, result.dropped.records]).toEqual([2, 1]);
  });

  test("no cell of the ledger is a formula or a terminal command", async () => {
    const { ledger } = await carve([chemistry, record("@type", "=cmd|\x1b[2J", "", { "Content-Type": "+1" })]);
    expect(ledger[1]).toMatchObject({ url: "'=cmd|%1B[2J", type: "'@type" });
  });

  test("the rest holds the dropped records, under their warcinfo", async () => {
    const rest = join(scratchFolder(), "rest.warc");
    await carve([crawl], { rest });
    expect(copiedInto(rest)).toEqual([info, physics, library]);
    expect(await verify([rest], { against: [crawl] })).toMatchObject({ findings: [] });
  });

  test("a dry run gives the real run's counts, and writes only the ledger", async () => {
    const folder = scratchFolder();
    const [output, rest, ledger] = ["sites/", "rest.warc.gz", "ledger.csv"].map((name) => join(folder, name));
    const dry = await run({ dryRun: true, output, rest, ledger });
    expect(readdirSync(folder)).toEqual(["ledger.csv"]);
    expect(readCsv(ledger)).toHaveLength(5);

    const real = await run({ output, rest });
    expect(dry.reasons).toEqual(real.reasons);
    expect(dry.outputs).toMatchObject([{ path: real.outputs[0].path, records: 3 }]);
    expect((await run({ dryRun: true })).outputs).toMatchObject([{ path: null, bytes: real.kept.bytes }]);
  });
});

describe("refusals", () => {
  const inFolder = (name: string) => join(scratchFolder(), name);
  const taken = scratchFile("site.warc.gz", "precious");
  const twice = inFolder("same.warc");
  const list = overrides(`${SEED},in`);

  test.each<[string, FilterOptions, string]>([
    ["no output", {}, "usage"],
    ["an unknown format", { output: inFolder("site.zip") }, "usage"],
    ["wacz with a WARC's name", { output: inFolder("site.warc"), wacz: true }, "usage"],
    ["a rest that is no WARC", { output: inFolder("site.warc"), rest: inFolder("rest.wacz") }, "usage"],
    ["one name for two outputs", { output: twice, rest: twice }, "usage"],
    ["an output that exists", { output: taken }, "output-exists"],
    ["a rest that exists", { output: inFolder("site.warc"), rest: taken }, "output-exists"],
    ["a missing folder", { output: inFolder("missing/site.warc") }, "missing-folder"],
    ["a file as the folder", { output: `${taken}/` }, "cannot-write"],
    ["the input, even with force", { output: crawl, force: true }, "output-is-input"],
    ["the overrides as the ledger", { dryRun: true, overrides: list, ledger: list, force: true }, "output-is-input"],
  ])("%s is refused before the scan", async (_, options, code) => {
    const phases: string[] = [];
    await expect(run({ ...options, onProgress: ({ phase }) => phases.push(phase) })).rejects.toMatchObject({ code });
    expect(phases).toEqual([]);
    expect(readFileSync(taken, "utf8")).toBe("precious");
  });

  test("one archive that exists in the folder stops all before any is written, unless forced", async () => {
    const output = scratchFolder();
    await run({ seeds: [PHYSICS], output });
    await expect(run({ seeds: [SEED, PHYSICS], output })).rejects.toMatchObject({ code: "output-exists" });
    expect(readdirSync(output)).toHaveLength(1);
    await run({ seeds: [SEED, PHYSICS], output, force: true });
    expect(readdirSync(output)).toHaveLength(2);
  });

  test("an archive inside an input folder is an input", async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "day1"));
    const output = join(folder, "day1/crawl.warc.gz");
    writeFileSync(output, readFileSync(crawl));
    await expect(run({ output, force: true }, folder)).rejects.toMatchObject({ code: "output-is-input" });
  });

  test("strict writes nothing from a damaged crawl", async () => {
    const damaged = warcFile([chemistry, logo.subarray(0, -20)], "crawl.warc");
    const [output, ledger] = [inFolder("sites/"), inFolder("ledger.csv")];
    await expect(run({ strict: true, output, ledger }, damaged)).rejects.toThrow(damaged);
    expect([output, ledger].filter(existsSync)).toEqual([]);
  });

  test.each(["site.warc.gz", "site.wacz"])("an abort while %s is written leaves nothing", async (name) => {
    const [output, controller] = [inFolder(name), new AbortController()];
    const onProgress = ({ phase }: { phase: string }) => phase === "writing" && controller.abort();
    await expect(run({ output, signal: controller.signal, onProgress })).rejects.toMatchObject({ name: "AbortError" });
    expect(readdirSync(dirname(output))).toEqual([]);
  });
});
