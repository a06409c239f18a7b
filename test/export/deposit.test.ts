import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { filter, verify, type FilterOptions } from "../../src/index.js";
import { carve, image, overrides, readArchive, readCsv, readWacz, SEED } from "../support/carve.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page, warcFile } from "../support/warc.js";

const PHYSICS = "http://uni.example/physics/";
const crawl = warcFile([
  page(SEED, "Chemistry", ["ann.html"], '<img src="logo.png">'),
  page(`${SEED}ann.html`, "Ann"),
  image(`${SEED}logo.png`),
  page(PHYSICS, "Physics"),
]);
const BOTH = { seeds: [SEED, PHYSICS], method: "prefix" } as const;

const DESCRIPTION = {
  title: "Chimie à Liège",
  description: "The department's site.",
  creator: "University Library",
  rights: "CC BY 4.0",
  collection: "Departments",
  identifier: "ark:/99999/chem",
};

const metadata = (value: unknown) => scratchFile("metadata.json", JSON.stringify(value));
const sha256 = (path: string) => createHash("sha256").update(readFileSync(path)).digest("hex");
const infoOf = (path: string) => readArchive(path)[0].block.toString().split("\r\n");
const packageOf = (path: string) => JSON.parse(readWacz(path).get("datapackage.json")!.toString());

describe("metadata", () => {
  test("goes into the warcinfo and the datapackage, in place of our own title and description", async () => {
    const { output } = await carve([crawl], { metadata: metadata(DESCRIPTION) }, "site.wacz");
    const info = infoOf(output);
    for (const [name, value] of Object.entries(DESCRIPTION)) {
      expect(info.filter((line) => line.startsWith(`${name}:`))).toEqual([`${name}: ${value}`]);
    }
    expect(packageOf(output)).toMatchObject({ ...DESCRIPTION, mainPageUrl: SEED });
    expect(await verify([output], { against: [crawl] })).toMatchObject({ findings: [] });
  });

  test("for a seed refines the run's, however the seed is spelled", async () => {
    const sites = {
      "uni.example/chem/index.html": { title: "Chemistry only", rights: "" },
      "http://gone.example/": {},
    };
    const options = { ...BOTH, metadata: metadata({ Title: "All", rights: "CC0", identifier: 7, sites }) };
    const { outputs, warnings } = await filter([crawl], { ...options, output: scratchFolder(), wacz: true });
    const [chemistry, physics] = outputs.map(({ path }) => packageOf(path!));
    expect([chemistry.title, chemistry.rights, chemistry.identifier]).toEqual(["Chemistry only", undefined, "7"]);
    expect([physics.title, physics.rights]).toEqual(["All", "CC0"]);
    expect(warnings).toMatchObject([{ code: "unused-metadata", message: expect.stringContaining("gone.example") }]);

    const { output } = await carve([crawl], options, "both.wacz");
    expect(infoOf(output).join("\n")).toContain(`seed: ${SEED}\nsite-title: Chemistry only\n`);
    expect(packageOf(output)).toMatchObject({ title: "All", sites: [{ seed: SEED, title: "Chemistry only" }] });
  });

  test("stays text, whatever it holds", async () => {
    const breaks = fc.constantFrom("\r\n", "\n", "\r", "\u2028", "\u0085", "\v", "\0", "\r\n\r\nWARC/1.1\r\n");
    const values = fc.tuple(breaks, fc.string()).map(([gap, rest]) => `x${gap}seed: http://evil.example/${rest}x`);
    const check = async (title: string) => {
      const options = { seeds: [SEED], metadata: metadata({ title }), output: scratchFolder(), wacz: true, bag: true };
      const [{ path, bag }] = (await filter([crawl], { ...options, method: "prefix" })).outputs;
      for (const text of [readArchive(path!)[0].block.toString(), readFileSync(join(bag!, "bag-info.txt"), "utf8")]) {
        const lines = text.split(/[\r\n\v\u0085\u2028]/);
        expect(lines.filter((line) => /^seed:/i.test(line)).map((line) => line.slice(6))).toEqual([SEED]);
      }
      expect(packageOf(path!).title).toBe(title);
    };
    await fc.assert(fc.asyncProperty(values, check), { seed: 14, numRuns: 15 });
  });

  test.each([
    [{ titel: "x" }, /"titel" is no field.*Did you mean "title"/],
    [{ subject: "x" }, /Use title, description/],
    [{ creator: ["a", "b"] }, /"creator" takes one text/],
    [{ identifier: 2024.1 }, /in quotes/],
    [{ title: "a", Title: "b" }, /a second time/],
    [{ sites: { Chemistry: {} } }, /not a URL/],
    [{ sites: { [SEED]: "Chemistry" } }, /give an object/],
    [["title"], /must hold one object/],
    [{ version: 2 }, /not of version 1/],
  ])("%j is refused with its cause", async (value, message) => {
    await expect(carve([crawl], { metadata: metadata(value) })).rejects.toThrow(message);
  });
});

test.each(["site.warc", "site.warc.gz", "site.wacz"])(
  "the result has the SHA-256 of %s and of the rest",
  async (name) => {
    const rest = join(scratchFolder(), "rest.warc.gz");
    const { result, output } = await carve([crawl], { rest }, name);
    expect([result.outputs[0].sha256, result.rest!.sha256]).toEqual([sha256(output), sha256(rest)]);
  },
);

describe("a bag", () => {
  async function bagged(options: FilterOptions = {}) {
    const output = options.output ?? join(scratchFolder(), "bags/");
    const { outputs } = await filter([crawl], { ...BOTH, output, bag: true, ...options });
    return { output, outputs, bag: outputs[0].bag!, archive: outputs[0].path! };
  }
  const linesOf = (bag: string, name: string) => readFileSync(join(bag, name), "utf8").trimEnd().split("\n");

  test("has the files that RFC 8493 asks for, with true checksums and counts", async () => {
    const { bag, archive, outputs } = await bagged({ metadata: metadata(DESCRIPTION) });
    const payload = [`data/${basename(archive)}`, "data/ledger.csv"];
    const manifest = (names: string[]) => names.map((name) => `${sha256(join(bag, name))}  ${name}`);
    expect(linesOf(bag, "bagit.txt")).toEqual(["BagIt-Version: 1.0", "Tag-File-Character-Encoding: UTF-8"]);
    expect(linesOf(bag, "manifest-sha256.txt")).toEqual(manifest(payload));
    expect(linesOf(bag, "tagmanifest-sha256.txt")).toEqual(
      manifest(["bagit.txt", "bag-info.txt", "manifest-sha256.txt"]),
    );
    const bytes = payload.reduce((sum, name) => sum + readFileSync(join(bag, name)).length, 0);
    expect(linesOf(bag, "bag-info.txt")).toEqual(
      expect.arrayContaining([
        `Payload-Oxum: ${bytes}.2`,
        "External-Identifier: ark:/99999/chem",
        "Title: Chimie à Liège",
      ]),
    );
    expect(outputs[0].sha256).toBe(sha256(archive));
  });

  test("has its site's rows of the ledger, which name no takedown, other site or folder", async () => {
    const ledger = join(scratchFolder(), "ledger.csv");
    const { bag, archive } = await bagged({ ledger, overrides: overrides(`${SEED}ann.html,out`) });
    const own = readCsv(ledger).filter(({ archives }) => archives === basename(archive));
    expect(own.map(({ url }) => url)).toEqual([SEED, `${SEED}logo.png`]);
    expect(readCsv(join(bag, "data/ledger.csv"))).toEqual(own.map((row) => ({ ...row, file: "crawl.warc.gz" })));
  });

  test("verifies, alone or in its folder", async () => {
    const { output, bag, outputs } = await bagged({ wacz: true });
    expect(await verify([bag])).toMatchObject({ findings: [], bags: [bag], files: [outputs[0].path] });
    expect(await verify([output], { against: [crawl] })).toMatchObject({ findings: [], bags: [bag, outputs[1].bag] });
  });

  test.each<[string, (bag: string, archive: string) => void, string]>([
    ["a changed ledger", (bag) => appendFileSync(join(bag, "data/ledger.csv"), "x"), "wrong-file-hash"],
    ["a changed description", (bag) => appendFileSync(join(bag, "bag-info.txt"), "Rights: none\n"), "wrong-file-hash"],
    ["a lost archive", (_, archive) => rmSync(archive), "missing-file"],
    ["a lost declaration", (bag) => rmSync(join(bag, "bagit.txt")), "missing-file"],
    ["a lost manifest", (bag) => rmSync(join(bag, "manifest-sha256.txt")), "bad-bag"],
    ["a hidden file more", (bag) => writeFileSync(join(bag, "data/.DS_Store"), ""), "unlisted-file"],
    [
      "a marked declaration",
      (bag) => writeFileSync(join(bag, "bagit.txt"), `\ufeff${linesOf(bag, "bagit.txt").join("\n")}`),
      "bad-bag",
    ],
    [
      "a file that is only linked",
      (bag) => {
        const outside = scratchFile("ledger.csv", readFileSync(join(bag, "data/ledger.csv")));
        rmSync(join(bag, "data/ledger.csv"));
        symlinkSync(outside, join(bag, "data/ledger.csv"));
      },
      "missing-file",
    ],
    [
      "a path that leads out of it",
      (bag) => {
        writeFileSync(join(dirname(bag), "note.txt"), "note");
        appendFileSync(join(bag, "tagmanifest-sha256.txt"), `${sha256(join(dirname(bag), "note.txt"))}  ../note.txt\n`);
      },
      "missing-file",
    ],
  ])("fails with %s", async (_, damage, code) => {
    const { bag, archive } = await bagged();
    damage(bag, archive);
    const { ok, findings } = await verify([bag]);
    expect(ok).toBe(false);
    expect(findings).toContainEqual(expect.objectContaining({ code, severity: "error" }));
  });

  test("is replaced only with force, and then whole", async () => {
    const { output, bag } = await bagged();
    await expect(bagged({ output })).rejects.toMatchObject({ code: "output-exists" });
    const { archive } = await bagged({ output, force: true, wacz: true });
    expect(readdirSync(join(bag, "data")).sort()).toEqual(["ledger.csv", basename(archive)]);
    expect(readdirSync(output)).toHaveLength(2);
  });

  test("never replaces a folder that is no bag, or that holds an input", async () => {
    const { output, bag, archive } = await bagged();
    const again = { seeds: [SEED], method: "prefix", output, bag: true, force: true } as const;
    await expect(filter([archive], again)).rejects.toMatchObject({ code: "output-is-input" });
    rmSync(bag, { recursive: true });
    mkdirSync(bag);
    await expect(filter([crawl], again)).rejects.toThrow(/has no bagit.txt/);
  });

  test("leaves nothing when the run is stopped", async () => {
    const [output, controller] = [scratchFolder(), new AbortController()];
    const onProgress = ({ phase }: { phase: string }) => phase === "writing" && controller.abort();
    await expect(bagged({ output, signal: controller.signal, onProgress })).rejects.toThrow(/abort/i);
    expect(readdirSync(output)).toEqual([]);
  });

  test("needs a folder", async () => {
    await expect(carve([crawl], { bag: true })).rejects.toThrow(/A bag is a folder/);
  });
});
