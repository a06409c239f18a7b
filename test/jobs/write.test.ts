// `filter --plan` and then `write` must give what `filter` gives.
import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { filter, verify, write, type FilterOptions } from "../../src/index.js";
import { ARC_HEADER, arcRecord, PACKINGS, zip } from "../support/archives.js";
import { file, image, overrides, post, readArchive, readWacz, revisit, SEED, splitWarc } from "../support/carve.js";
import { CLI } from "../support/cli.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { at, OTHER, ours, theirs } from "../support/sites.js";
import { digest, idOf, page, record, request, response, warcFile, warcinfo } from "../support/warc.js";

const SITES = { seeds: [SEED, OTHER], method: "prefix" } as const;

const [logo, answer] = [image("http://cdn.example/logo.png"), file(`${SEED}search`, "application/json")];
const staff = page(`${SEED}staff`, "Staff", [SEED]);
const unnamed = (bytes: Buffer) => Buffer.from(bytes.toString().replace(/WARC-Refers-To-Target-URI.*\r\n/, ""));
const RECORDS = [
  warcinfo(),
  logo,
  request(SEED),
  at(
    5,
    page(
      SEED,
      "Chemistry 🧪",
      ["staff", "gone"],
      ["copy.png", "twin.png", "search", "lost.png"].map((url) => `<img src="${url}">`).join(""),
    ),
  ),
  at(9, response(SEED, "", { status: "503 Busy" })),
  staff,
  unnamed(revisit(`${SEED}staff`, staff)),
  revisit(`${SEED}copy.png`, logo),
  unnamed(revisit(`${SEED}twin.png`, logo)),
  revisit(`${SEED}lost.png`, image(`${SEED}never.png`)),
  post(`${SEED}search`, "q=acid", { "WARC-Concurrent-To": idOf(answer) }),
  answer,
  page(`${SEED}gone`, "Taken down", [SEED], "<p>Words that the department wants nobody to read any more.</p>"),
  ...theirs('<img src="http://cdn.example/logo.png">'),
];
const crawl = warcFile(RECORDS);

/** A file's content, less the ids and dates of the records that a run makes, and what follows from those. */
function steady(name: string, bytes: Buffer, path?: string): unknown {
  if (/\.warc(\.gz)?$/.test(name)) {
    const isNew = (text: string) => !/WARC-Record-ID: <urn:uuid:(0{8}|.{14}8)/.test(text);
    const texts = splitWarc(bytes).map((record) => record.bytes.toString("latin1"));
    const hasNewIds = name.includes("revisits") || texts.some((text) => text.includes("stands-in-for"));
    return texts.map((text) =>
      isNew(text)
        ? text.replace(/^WARC-(Record-ID|Date|Block-Digest): .*/gim, "").replace(hasNewIds ? /record-ids.*/ : /^$/, "")
        : text,
    );
  }
  if (name.endsWith(".wacz")) {
    const files = readWacz(path!);
    // Our own records compress to a length that varies, so a line stands for the record that it points at.
    const lines = String(files.get("indexes/index.cdx")).replace(/\{.*/g, (json) => {
      const { offset, length, ...rest } = JSON.parse(json);
      const member = files.get(`archive/${rest.filename}`)!.subarray(offset, offset + length);
      return JSON.stringify([rest, steady(rest.filename, member)]);
    });
    files.set("indexes/index.cdx", Buffer.from(lines));
    return [...files].map(([inner, content]) => [inner, steady(inner, content)]);
  }
  const text = String(bytes);
  if (/^datapackage|manifest|bag-info/.test(basename(name))) {
    return text.replace(/[\da-f]{64}|"(bytes|created)".*|Payload-Oxum: \d+|Bagging-Date.*/g, "");
  }
  return text;
}

function contentsOf(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return names
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name, steady(name, readFileSync(join(folder, name)), join(folder, name))]);
}

async function planned(inputs = [crawl], options: FilterOptions = {}) {
  const [folder, plan] = [scratchFolder(), join(scratchFolder(), "plans")];
  const result = await filter(inputs, { ...SITES, ...options, output: join(folder, options.output ?? "/"), plan });
  return { folder, plan, result, first: result.outputs[0] as { path: string; plan: string } };
}

async function expectSame(inputs: string[], options: FilterOptions) {
  const [direct, viaPlans, plan] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const into = (folder: string) => ({
    ...SITES,
    ...options,
    output: join(folder, options.output ?? "/"),
    rest: join(folder, "rest.warc.gz"),
    ledger: join(folder, "ledger.csv"),
  });
  const expected = await filter(inputs, into(direct));
  const decided = await filter(inputs, { ...into(viaPlans), plan });
  expect(readdirSync(viaPlans)).toEqual(["ledger.csv"]);
  const { outputs, warnings } = await write([...decided.outputs, decided.rest!].map((output) => output.plan!));

  expect(contentsOf(viaPlans)).toEqual(contentsOf(direct));
  expect(outputs).toEqual(
    [...expected.outputs, { seeds: [], ...expected.rest! }].map((output, n) => {
      const path = output.path!.replace(direct, viaPlans);
      const [bytes, sha256] = [statSync(path).size, digest(readFileSync(path)).slice("sha256:".length)];
      const bag = "bag" in output && { bag: output.bag!.replace(direct, viaPlans) };
      return { ...output, path, bytes, sha256, ...bag, plan: (decided.outputs[n] ?? decided.rest).plan };
    }),
  );
  const raised = [...decided.warnings, ...warnings];
  expect({ ...decided, outputs: [], rest: {}, warnings: raised }).toEqual({ ...expected, outputs: [], rest: {} });
  return { outputs, warnings };
}

describe("plans give the archives that filter writes", () => {
  const metadata = scratchFile(
    "metadata.json",
    JSON.stringify({ title: "Ours", rights: "CC0", sites: { [OTHER]: { title: null } } }),
  );
  test.each<[string, FilterOptions]>([
    ["a WARC for each site", {}],
    ["one plain WARC", { output: "all.warc" }],
    ["one WACZ", { output: "all.wacz", metadata }],
    ["bags", { bag: true, metadata }],
    ["bags of WACZs", { bag: true, wacz: true }],
    ["overrides", { wacz: true, overrides: overrides(`${SEED}gone,out`) }],
    ["a window", { wacz: true, from: "2024-05-01T12:00:01Z", seeds: [SEED] }],
    ["pages alone", { wacz: true, pagesOnly: true, sourceInfo: false }],
  ])("%s", async (_, options) => void (await expectSame([crawl], options)));

  test("with revisits and POSTs, which verify", async () => {
    const { outputs } = await expectSame([crawl], { wacz: true });
    const files = readWacz(outputs[0].path);
    expect(String(files.get("indexes/index.cdx"))).toMatch(
      /search\?__wb_method=post&q=acid[^]*twin.png.*revisits.warc.gz/,
    );
    const { findings } = await verify([outputs[0].path], { against: [crawl] });
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test("with an original that the archive does not hold", async () => {
    const command = '"--http-password=x"';
    const secret = record("resource", "metadata://gnu.org/software/wget/warc/wget_arguments.txt", command, {
      "WARC-Payload-Digest": digest(command),
    });
    const copy = record("revisit", `${SEED}a.txt`, "", {
      "WARC-Refers-To": idOf(secret),
      "WARC-Payload-Digest": digest(command),
    });
    const input = warcFile([secret, ...ours('<img src="a.txt">'), copy, ...theirs()]);
    const { outputs } = await expectSame([input], { wacz: true, credentials: false });
    expect(readArchive(outputs[0].path).map(({ type }) => type)).toEqual([
      "warcinfo",
      "response",
      "response",
      "revisit",
    ]);
  });

  test("from an ARC file, between WARCs with and without a warcinfo", async () => {
    const html = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<title>Old</title><a href="/chem/">Home</a>';
    const arc = scratchFile("old.arc", Buffer.concat([ARC_HEADER, arcRecord(`${SEED}old`, html)]));
    const { outputs } = await expectSame([crawl, arc, warcFile([page(`${SEED}new`, "New")], "b.warc")], { wacz: true });
    expect(readArchive(outputs[0].path).map(({ url }) => url)).toEqual(
      expect.arrayContaining([`${SEED}old`, `${SEED}new`]),
    );
  });

  test.each([false, true])(
    "from a WACZ in a WACZ, with routes and required crawls, compressed: %s",
    async (compress) => {
      const relation = { requires: [{ filename: "earlier.wacz", size: 7 }] };
      const inner = await zip({
        "archive/data.warc.gz": readFileSync(crawl),
        "pages/pages.jsonl": [{ format: "json-pages-1.0" }, { url: `${SEED}#/labs`, title: "Labs" }]
          .map((line) => JSON.stringify(line))
          .join("\n"),
        "datapackage.json": JSON.stringify({ resources: [], relation }),
      });
      const { outputs } = await expectSame([scratchFile("all.wacz", await zip({ "0.wacz": inner }, { compress }))], {
        wacz: true,
      });
      const files = readWacz(outputs[0].path);
      expect(String(files.get("pages/pages.jsonl"))).toContain('#/labs","ts":"2024-05-01T12:00:05Z","title":"Labs"');
      expect(JSON.parse(String(files.get("datapackage.json"))).relation).toEqual(relation);
    },
  );

  test("with one warning for a cut record that two sites have", async () => {
    const markup = '<img src="http://cdn.example/logo.png">';
    const { warnings } = await expectSame(
      [warcFile([...ours(markup), ...theirs(markup), logo.subarray(0, -12)], "cut.warc")],
      {},
    );
    expect(warnings).toMatchObject([{ code: "repaired-record" }]);
  });

  test("with more records and pages than one part of a plan holds", async () => {
    const pages = Array.from({ length: 4200 }, (_, n) => page(`${SEED}${n}`, `Page ${n}`));
    await expectSame([warcFile([...pages, ...RECORDS])], { wacz: true, bag: true });
  }, 120_000);

  test(
    "for any choice, order and packing of records",
    () =>
      fc.assert(
        fc.asyncProperty(
          fc.shuffledSubarray(RECORDS),
          fc.constantFrom(...Object.keys(PACKINGS)),
          async (some, packing) => {
            const input = scratchFile(
              "crawl.warc",
              Buffer.concat(PACKINGS[packing]([...ours(), ...theirs(), ...some])),
            );
            await expectSame([input], { wacz: true });
          },
        ),
        { seed: 1, numRuns: 15 },
      ),
    120_000,
  );
});

describe("filter with a folder for plans", () => {
  test("gives the sizes of a dry run", async () => {
    const { result, folder, plan } = await planned();
    const { outputs } = await filter([crawl], { ...SITES, output: folder, dryRun: true });
    expect(result.outputs).toEqual(
      outputs.map((output) => ({ ...output, plan: join(plan, `${basename(output.path!)}.plan`) })),
    );
  });

  test("refuses an archive or a plan that exists, and a dry run", async () => {
    const { folder, plan } = await planned();
    const again = (options: FilterOptions) => filter([crawl], { ...SITES, output: folder, plan, ...options });
    await expect(again({})).rejects.toMatchObject({ code: "output-exists" });
    await expect(again({ dryRun: true })).rejects.toMatchObject({ code: "usage" });
    await expect(
      again({ force: true, rest: join(folder, "r.warc"), ledger: join(plan, "rest.plan") }),
    ).rejects.toMatchObject({ code: "usage" });
    await again({ force: true });
    await write([plan]);
    await expect(again({ plan: scratchFolder() })).rejects.toMatchObject({ code: "output-exists" });
  });
});

describe("write", () => {
  test("works from another folder than filter did", () => {
    const [here, there] = [scratchFolder(), scratchFolder()];
    cpSync(crawl, join(here, "crawl.warc.gz"));
    const run = (cwd: string, ...args: string[]) =>
      spawnSync("node", [CLI, ...args, "--format", "csv"], { cwd, encoding: "utf8" });
    const decided = run(here, "filter", "crawl.warc.gz", "--seed", SEED, "-o", "site.wacz", "--plan", "plans");
    expect(decided.stdout).toMatch(/,plan\r?\nsite.wacz,.*,plans\/site.wacz.plan/);
    const { status, stdout } = run(there, "write", join(here, "plans"));
    expect([status, readdirSync(there)]).toEqual([0, []]);
    expect(stdout).toContain(digest(readFileSync(join(here, "site.wacz"))).slice("sha256:".length));
  });

  test("writes nothing if one output exists, unless forced, and never replaces an input", async () => {
    const input = warcFile(RECORDS);
    const { folder, plan, first } = await planned([input]);
    writeFileSync(first.path, "mine");
    await expect(write([plan])).rejects.toMatchObject({ code: "output-exists" });
    expect(readdirSync(folder)).toHaveLength(1);
    expect((await write([plan, first.plan], { force: true })).outputs).toHaveLength(2);
    rmSync(first.path);
    linkSync(input, first.path);
    await expect(write([plan], { force: true })).rejects.toMatchObject({ code: "output-is-input" });
  });

  test("refuses two plans for one archive, a folder with none, and an output folder that is gone", async () => {
    const { folder, plan, first } = await planned();
    await expect(write([plan, scratchFile("copy.plan", readFileSync(first.plan))])).rejects.toMatchObject({
      code: "usage",
    });
    await expect(write([scratchFolder()])).rejects.toMatchObject({ code: "no-plans" });
    await expect(write([join(plan, "none.plan")])).rejects.toMatchObject({ code: "missing-file" });
    rmSync(folder, { recursive: true });
    await expect(write([plan])).rejects.toMatchObject({ code: "missing-folder" });
  });

  test("tells its progress, and leaves nothing when aborted", async () => {
    const { folder, plan, result } = await planned();
    const stop = new AbortController();
    await expect(write([plan], { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect(readdirSync(folder)).toEqual([]);
    const told: unknown[] = [];
    await write([plan], { onProgress: (progress) => told.push(progress) });
    const total = result.outputs[0].bytes + result.outputs[1].bytes;
    expect(told.at(-1)).toEqual({ phase: "writing", done: total, total, unit: "bytes" });
  });

  test.each(["site.warc.gz", "site.wacz"])("compares the records of an input that has changed: %s", async (output) => {
    const stored = (records: Buffer[]) => Buffer.concat(records.map((bytes) => gzipSync(bytes, { level: 0 })));
    const pages = ours();
    const input = scratchFile("crawl.warc.gz", stored(pages));
    const { plan, first } = await planned([input], { seeds: [SEED], output });
    appendFileSync(input, stored([page(`${SEED}new`, "New")]));
    expect((await write([plan])).warnings).toMatchObject([{ code: "changed-input", file: input }]);
    expect(
      readArchive(first.path)
        .slice(1)
        .map(({ bytes }) => bytes),
    ).toEqual(pages);

    rmSync(first.path);
    writeFileSync(input, stored(pages.map((bytes) => Buffer.from(String(bytes).replace("Staff", "Stuff")))));
    await expect(write([plan])).rejects.toMatchObject({ code: "input-changed" });
    expect(existsSync(first.path)).toBe(false);
  });
});

describe("a plan's file", () => {
  const made = planned([crawl], { wacz: true, bag: true });
  const refusalOf = async (bytes: Buffer) => {
    const error = await write([scratchFile("x.plan", bytes)]).then(
      () => undefined,
      (error) => error,
    );
    expect(readdirSync((await made).folder)).toEqual([]);
    return error?.code;
  };

  test("is refused wherever it is cut", async () => {
    const whole = readFileSync((await made).first.plan);
    const ends = [...whole.keys()].filter(
      (end) => end > 1 && (end % 23 === 0 || whole[end] === 0x1f || end > whole.length - 9),
    );
    for (const end of ends) expect([end, await refusalOf(whole.subarray(0, end))]).toEqual([end, "damaged-plan"]);
  });

  test("is refused if it is something else", async () => {
    for (const bytes of [readFileSync(crawl), Buffer.from("some text, and more\n"), gzipSync("{}\n")]) {
      expect(await refusalOf(bytes)).toBe("not-a-plan");
    }
  });

  test.each<[string, RegExp | string, string]>([
    ["newer-plan", '"version":1', '"version":2'],
    ["damaged-plan", /"records":\d+/, '"records":999'],
    ["damaged-plan", '"offset":[0', '"offset":[-1'],
    ["damaged-plan", '"skip":[0,', '"skip":['],
    ["damaged-plan", '"source":[0', '"source":[1'],
    ["damaged-plan", '"original":[-1', '"original":[99'],
    ["damaged-plan", /"captures":\[\d+/, '"captures":[99'],
    ["damaged-plan", '"name":"ledger.csv"', '"name":"../ledger.csv"'],
    ["damaged-plan", '{"path":"/', '{"path":"'],
    ["damaged-plan", '"part":"pages"', "part"],
    ["damaged-plan", /$/, '{"part":"end"}\n'],
  ])("gets %s if %s becomes %s", async (code, from, to) => {
    const text = String(gunzipSync(readFileSync((await made).first.plan)));
    expect(await refusalOf(gzipSync(text.replace(from, to)))).toBe(code);
  });

  test("of version 1 is still read", async () => {
    const folder = scratchFolder();
    cpSync("test/released/0.1.0/crawl.warc.gz", join(folder, "crawl.warc.gz"));
    const text = String(gunzipSync(readFileSync("test/released/plans/site.wacz.plan")));
    const { outputs } = await write([scratchFile("site.plan", gzipSync(text.replaceAll('"/example/', `"${folder}/`)))]);
    const [now, then] = [outputs[0].path, resolve("test/released/0.1.0/site.wacz")];
    const copied = (path: string) =>
      readArchive(path)
        .slice(1)
        .map(({ bytes }) => bytes);
    expect(copied(now)).toEqual(copied(then));
    expect(readWacz(now).get("pages/pages.jsonl")).toEqual(readWacz(then).get("pages/pages.jsonl"));
    expect((await verify([outputs[0].bag!])).findings).toEqual([]);
  });
});
