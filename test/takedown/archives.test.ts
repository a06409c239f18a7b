// What `remove` reads and writes.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { zipSync } from "fflate";
import { filter, remove, verify } from "../../src/index.js";
import { carve, image, readArchive, readWacz, revisit, SEED } from "../support/carve.js";
import { sitecarve, sitecarveJson } from "../support/cli.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { describeShared, SHARED } from "../support/shared.js";
import { page, record, warcFile, warcinfo } from "../support/warc.js";
import { ANN, blogPage, paragraphs, REST, STORY, takeDown } from "./support.js";

const ann = blogPage(ANN, "Ann Müller", paragraphs(STORY));
const crawl = warcFile([warcinfo(), ...REST, ann, page("http://uni.example/physics/", "Physics")]);
const sha256 = (path: string) => createHash("sha256").update(readFileSync(path)).digest("hex");
const linesOf = (path: string, name: string) => readWacz(path).get(name)!.toString().trimEnd().split("\n");

describe("the list", () => {
  test.each([
    ["with a title and a header", `Takedowns, May 2026\n\nURL;Asked by;Ticket\n${ANN};Ann;https://desk.example/7\n`],
    [
      "with a title, a comment and a remark",
      `Takedowns 5/2026\n# urgent\n uni.example/chem/people/ann/index.html, asked by Ann \r\n`,
    ],
    ["as overrides", `url,label\n${SEED}people/*,OUT\n`],
  ])("is read %s", async (_, text) => {
    expect((await takeDown([crawl], [], { urlsFile: scratchFile("list.csv", text) })).reasons).toEqual({
      [ANN]: "named",
    });
  });

  test.each([
    [
      `${SEED}people/anne/\n${ANN}\n${SEED}staff/*`,
      /line 1: .*anne.* matches nothing.*nearest is .*people\/ann\/\n.*line 3/,
    ],
    [`${SEED}People/Ann`, /matches nothing.*nearest is .*people\/ann\//],
    [`/chem/about/\n${ANN}`, /line 1: "\/chem\/about\/" would be passed over/],
    [`${ANN}, ${SEED}about/`, /line 1: .*about.* would be passed over/],
    [`${ANN}\t${SEED}about/`, /line 1: .*about.* would be passed over/],
    [`url,remove\n${ANN},yes\n${SEED}about/,no`, /line 2: "yes" does not say whether to remove it/],
    [`url,label\n${ANN},out\n${SEED}about/,`, /line 3: "" does not say/],
    [`url,label,seed,pages-only\n${ANN},out,${SEED},yes`, /is no takedown/],
    [`${SEED}#/people/ann`, /line 1: .* is a part of a page/],
    ["\n# nothing\n", /names nothing to remove/],
  ])("%j is refused, and nothing is written", async (text, message) => {
    const output = join(scratchFolder(), "out.warc.gz");
    await expect(remove([crawl], { urlsFile: scratchFile("list.csv", text), output })).rejects.toThrow(message);
    expect(existsSync(output)).toBe(false);
  });
});

test("a dry run finds the same, and writes nothing", async () => {
  const { result } = await takeDown([crawl], [ANN]);
  const folder = scratchFolder();
  const dry = await remove([crawl], { urls: [ANN], output: join(folder, "out.wacz"), dryRun: true });
  expect(dry).toEqual({ ...result, dryRun: true, outputs: [expect.objectContaining({ sha256: null })] });
  expect(readdirSync(folder)).toEqual([]);
});

test("a dry run refuses what the real run would", async () => {
  const options = { urls: [ANN], output: scratchFolder(), dryRun: true };
  await expect(remove([crawl, warcFile([ann])], options)).rejects.toThrow(/Two outputs/);
});

test("an input is never replaced", async () => {
  await expect(remove([crawl], { urls: [ANN], output: crawl, force: true })).rejects.toMatchObject({
    code: "output-is-input",
  });
});

describe("the warcinfo", () => {
  test("has the counts and the source's hash, and keeps what filter stated", async () => {
    const metadata = scratchFile("metadata.json", '{ "title": "Chemistry, 2024", "rights": "CC0" }');
    const { output: site } = await carve([crawl], { metadata, pagesOnly: true, until: "2024" }, "site.wacz");
    const refined = scratchFile("metadata.json", '{ "rights": "CC BY" }');
    const { info, output, result } = await takeDown([site], [ANN], { metadata: refined }, "out.wacz");
    expect(info.split("\r\n")).toEqual(
      expect.arrayContaining([
        "source: site.wacz",
        `source-sha256: ${sha256(site)}`,
        "removed-records: 1",
        "removed-urls: 1",
        `seed: ${SEED}`,
        "title: Chemistry, 2024",
        "rights: CC BY",
      ]),
    );
    expect(JSON.parse(linesOf(output, "datapackage.json").join(""))).toMatchObject({
      title: "Chemistry, 2024",
      rights: "CC BY",
      mainPageUrl: SEED,
    });
    expect(result.outputs[0].sha256).toBe(sha256(output));
    for (const against of [undefined, [site], [crawl]])
      expect(await verify([output], { against })).toMatchObject({ findings: [] });
    expect(await verify([(await takeDown([output], [`${SEED}news/`])).output], { against: [crawl] })).toMatchObject({
      findings: [],
    });
  });

  test("does not name a seed that is removed, nor does the package; an older one that does is warned of", async () => {
    const { output: site } = await carve([crawl], { seeds: [ANN, SEED] }, "site.wacz");
    expect((await takeDown([site], [ANN])).codes).toEqual(["named-in-source-info", "description-left-out"]);
    const { output, codes, copied, info } = await takeDown([site], [ANN], { sourceInfo: false }, "out.wacz");
    const others = [...readWacz(output)].filter(([name]) => !name.startsWith("archive/")).map(([, bytes]) => bytes);
    expect([info, ...others].join()).not.toMatch(/people\/ann|Müller/);
    expect([codes, copied]).toEqual([["description-left-out"], REST]);
    expect(await verify([output], { against: [site] })).toMatchObject({ findings: [] });
  });

  test("and the package take over no description that tells of what is removed, and say so", async () => {
    const described = {
      title: "Chemistry in May",
      description: `With a profile. ${STORY[1]}`,
      rights: `Not for ${ANN} yet`,
    };
    const metadata = scratchFile("metadata.json", JSON.stringify(described));
    const { output: site } = await carve([crawl], { metadata }, "site.wacz");
    const { output, info, result } = await takeDown([site], [ANN], { sourceInfo: false }, "out.wacz");
    for (const text of [info, linesOf(output, "datapackage.json").join()]) {
      expect(text).toContain(described.title);
      expect(text).not.toMatch(/glassblowing|people\/ann/);
    }
    expect(result.warnings).toMatchObject([{ message: expect.stringContaining("its description, rights") }]);
  });

  test("excuses no lost asset unless the removal said that it would break a page", async () => {
    const { output } = await takeDown([...REST.filter((bytes) => !bytes.includes("margin: 0")), ann], [ANN]);
    const { findings } = await verify([output], { against: [warcFile([...REST, ann])] });
    expect(findings).toMatchObject([{ code: "lost-asset", severity: "error" }]);
  });
});

describe("a crawler's WACZ", () => {
  const entry = (url: string, text: string) =>
    `{"id": "${text.length}", "url": "${url}", "ts": "2024-05-01T12:00:00Z", "text": "${text}"}`;
  const [header, home, news] = [
    '{"format": "json-pages-1.0", "id": "pages", "hasText": true}',
    entry(SEED, "Welcome"),
    entry(`${SEED}news/`, STORY[1]),
  ];
  const wacz = scratchFile(
    "crawl.wacz",
    zipSync(
      {
        "archive/a.warc.gz": readFileSync(crawl),
        "pages/pages.jsonl": Buffer.from([header, entry(ANN, STORY[1]), home].join("\n")),
        "pages/extraPages.jsonl": Buffer.from([header, news, entry(`${ANN}#cv`, "Her CV")].join("\n")),
        "logs/crawl.log": Buffer.from(ANN),
        "datapackage.json": Buffer.from(
          JSON.stringify({ title: "May", config: { depth: 3 }, mainPageUrl: ANN, mainPageDate: "2024", resources: [] }),
        ),
      },
      { level: 0 },
    ),
  );

  test("keeps its page lists and description but for what is removed, and says what it leaves out", async () => {
    const { output, codes, copies } = await takeDown([wacz], [ANN], {}, "out.wacz");
    expect([linesOf(output, "pages/pages.jsonl"), linesOf(output, "pages/extraPages.jsonl")]).toEqual([
      [header, home],
      [header, news],
    ]);
    const { title, config, mainPageUrl, mainPageDate } = JSON.parse(linesOf(output, "datapackage.json").join(""));
    expect([title, config, mainPageUrl, mainPageDate]).toEqual(["May", { depth: 3 }, undefined, undefined]);
    expect([copies, codes]).toEqual([[`${SEED}news/`], ["copies-kept", "package-files-left-out"]]);
    expect(await verify([output])).toMatchObject({ findings: [] });
  });

  test("loses the text of an entry that is a copy, and not its page", async () => {
    const { output, reasons, copies } = await takeDown([wacz], [ANN], { copies: true }, "out.wacz");
    expect(JSON.parse(linesOf(output, "pages/extraPages.jsonl")[1])).toEqual({ ...JSON.parse(news), text: undefined });
    expect([Object.keys(reasons), copies]).toEqual([[ANN], []]);
  });
});

test("a WARC becomes a WACZ that lists its pages", async () => {
  const { output } = await takeDown([crawl], [ANN, "uni.example/physics/*"], {}, "out.wacz");
  const urls = linesOf(output, "pages/pages.jsonl")
    .slice(1)
    .map((line) => JSON.parse(line).url);
  expect(urls).toEqual(["", "about/", "news/", "study/", "contact/"].map((path) => SEED + path));
});

test("the revisits that a WACZ added still verify against the crawl", async () => {
  const logo = image(`${SEED}a.png`);
  const untraceable = Buffer.from(
    revisit(`${SEED}b.png`, logo)
      .toString()
      .replace(/WARC-Refers-To-\w.*\r\n/g, ""),
  );
  const whole = warcFile([
    ...REST,
    ann,
    blogPage(`${SEED}lab/`, "Lab", `<img src="../a.png"><img src="../b.png">`),
    logo,
    untraceable,
  ]);
  const { output: site } = await carve([whole], {}, "site.wacz");
  expect(readWacz(site).has("archive/revisits.warc.gz")).toBe(true);
  const { output } = await takeDown([site], [ANN], {}, "out.wacz");
  for (const against of [[site], [whole]]) expect(await verify([output], { against })).toMatchObject({ findings: [] });
});

test("a folder of bags gives a bag for each", async () => {
  const [bags, output] = [scratchFolder(), scratchFolder()];
  const first = await filter([crawl], {
    seeds: [SEED, "http://uni.example/physics/"],
    method: "prefix",
    output: bags,
    bag: true,
    wacz: true,
  });
  const { outputs } = await remove([bags], { urls: [ANN], output, bag: true });
  expect(outputs.map(({ path }) => path!.slice(output.length))).toEqual(
    first.outputs.map(({ path }) => path!.slice(bags.length)),
  );
  expect(outputs.map(({ path }) => readArchive(path!).filter(({ type }) => type === "response").length)).toEqual([
    REST.length,
    1,
  ]);
  expect(await verify([output], { against: [bags] })).toMatchObject({
    findings: [],
    bags: outputs.map(({ bag }) => bag),
  });
});

test("credentials can be taken out of a finished archive, with no URL", async () => {
  const secret = record("request", SEED, "GET /chem/ HTTP/1.1\r\nCookie: id=7\r\n\r\n");
  const { copied, result } = await takeDown([secret, ...REST], [], { credentials: false });
  expect([copied, result.leftOut.credentials]).toEqual([REST, 1]);
});

test("the command line says what goes and what stays, and fails on a slip", () => {
  const archive = warcFile([...REST, ann, blogPage(`${SEED}gossip/`, "Gossip", `<p>${STORY[1]}</p>`)]);
  const { stdout, stderr, status } = sitecarve("remove", archive, "--urls", scratchFile("list.txt", ANN), "--dry-run");
  expect(stdout).toMatch(
    /^Would remove 1 record at 1 URL.\n\nNamed: 1\n {2}\S+ann\/\n\nCopies that stay.*: 1\n {2}\S+gossip\/ {2}\("She now teaches/,
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining("[copies-kept]")]);
  expect(sitecarve("remove", archive, "--url", ANN, "--dry-run", "--format", "csv").stdout).toContain(
    `copy,${SEED}gossip/,text,${ANN},`,
  );
  expect(sitecarve("remove", archive, "--url", `${ANN}x`, "--dry-run").status).toBe(1);
  expect(sitecarve("remove", archive, "--dry-run").status).toBe(2);
});

describeShared("a real WordPress site", () => {
  const source = `${SHARED}recrawls/wget-rescoped.warc.gz`;
  const site = "http://www.univ.example/chemistry/";
  const holdersOf = (text: string, path: string) => [
    ...new Set(readArchive(path).flatMap(({ block, url }) => (block.includes(text) ? url : []))),
  ];

  test("keeps nothing of a page's JSON or photograph, by remove or by an override", () => {
    const [whole, removed, filtered] = ["whole", "removed", "filtered"].map((name) =>
      join(scratchFolder(), `${name}.wacz`),
    );
    const list = scratchFile("list.csv", `${site}people/ben-okafor/,out`);
    sitecarveJson("filter", source, "-o", whole);
    sitecarveJson("remove", whole, "--urls", list, "-o", removed);
    sitecarveJson("filter", source, "--overrides", list, "-o", filtered);
    expect(holdersOf("New photo", whole).map((url) => basename(url!))).toEqual(["ben-okafor", "34"]);
    for (const path of [removed, filtered])
      expect([...holdersOf("New photo", path), ...holdersOf("ben-new", path)]).toEqual([]);
  });

  test("names just the records that a plain search finds a post in", async () => {
    const words = "for of university study catalyst shows enzyme in our spectroscopy";
    const { copies, output } = await takeDown([source], [`${site}2026/07/shows-shows-and-enzyme/`]);
    expect(copies).toEqual(holdersOf(words, output).sort());
    expect(copies).toContain(`${site}feed/`);
  });
});

test("a stored bag still verifies, and its metadata and list still mean the same", async () => {
  const [folder, source] = ["test/released/deposit", "test/released/0.1.0/site.wacz"];
  expect(await verify([`${folder}/site`], { against: [source] })).toMatchObject({
    findings: [],
    bags: [`${folder}/site`],
  });
  const options = { urlsFile: `${folder}/takedown.txt`, metadata: `${folder}/metadata.json` };
  const { copied, info } = await takeDown([source], [], options);
  expect(copied).toEqual(
    readArchive(`${folder}/site/data/site.wacz`)
      .slice(1)
      .map(({ bytes }) => bytes),
  );
  expect(info).toContain("title: Chemistry\r\n");
});
