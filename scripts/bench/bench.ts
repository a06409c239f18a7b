// Speed and memory, as ratios to a baseline in the same run. Run it on an idle machine.
//
//   npm run bench -- [CASE...] [--reference DIR] [--work DIR] [--pages N]
//
// The reference folder has baseline/ (the plain warcio, cheerio and natural extractor), tools/ and corpus/.
// The work folder keeps the crawls and the installed baseline from one run to the next. `--pages` is the size of each
// site in the cases `collection`, `million` and `plans`. The case `million` runs only when it is named.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { inTurns, median, node, run, type Cost } from "./measure.js";

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    reference: { type: "string", default: "../shared" },
    work: { type: "string", default: join(tmpdir(), "sitecarve-bench") },
    pages: { type: "string", default: "1000" },
  },
});
const work = (name: string): string => join(options.work, name);

function crawlOf(pages: number, perHost?: number): string {
  const sizes = perHost ? [pages, perHost] : [pages];
  const path = work(`crawl-${sizes.join("-")}.warc.gz`);
  if (!existsSync(path)) {
    run("python3", ["-B", join(options.reference, "tools/make_crawl.py"), `${path}.part`, ...sizes.map(String)]);
    renameSync(`${path}.part`, path);
  }
  return path;
}

/** A synthetic collection with nine records to a page, as real crawls have: its files, and its `--seeds` flag. */
function collectionOf(sites: number, pages: number): { crawl: string; seeds: string[] } {
  const folder = work(`collection-${sites}-${pages}`);
  const seeds = join(folder, "seeds.txt");
  if (!existsSync(seeds)) {
    run("python3", ["-B", join(options.reference, "tools/make_collection.py"), folder, `${sites}`, `${pages}`]);
  }
  return { crawl: join(folder, "crawl"), seeds: ["--seeds", seeds] };
}

/** The `--seeds` flag for a made crawl: each host has its seed at one path. */
function seedsOf(hosts: number): string[] {
  const seeds = Array.from({ length: hosts }, (_, host) => `http://doc${host}.example/std/index.html\n`);
  writeFileSync(work("seeds.txt"), seeds.join(""));
  return ["--seeds", work("seeds.txt")];
}

function baseline(crawl: string): Cost {
  if (!existsSync(work("baseline/node_modules"))) {
    cpSync(join(options.reference, "baseline"), work("baseline"), { recursive: true });
    run("chmod", ["-R", "u+w", work("baseline")]);
    run("npm", ["install"], work("baseline"));
  }
  return node(work("baseline/baseline.mjs"), crawl);
}

function sitecarve(...args: string[]): Cost {
  rmSync(work("out"), { recursive: true, force: true });
  mkdirSync(work("out"));
  return node("dist/cli/main.js", ...args);
}

function sizeOf(sites: number): string {
  return `${sites.toLocaleString("en")} sites of ${Number(options.pages).toLocaleString("en")} pages`;
}

function carveCollection(sites: number): Cost {
  const { crawl, seeds } = collectionOf(sites, Number(options.pages));
  return sitecarve("filter", crawl, ...seeds, "--wacz", "--ledger", work("out/ledger.csv"), "-o", work("out/sites/"));
}

function datasetsOf(pageCount: number): { folder: string; seed: string }[] {
  const corpus = join(options.reference, "corpus");
  return readdirSync(corpus).flatMap((name) => {
    const folder = join(corpus, name);
    const { pages, seed } = JSON.parse(readFileSync(join(folder, "dataset.json"), "utf8"));
    return pages === pageCount ? [{ folder, seed }] : [];
  });
}

function show(job: string, ours: Cost, rival: string, theirs: Cost): void {
  const ratio = theirs.seconds / ours.seconds;
  const verdict = ratio >= 1 ? `${ratio.toFixed(1)} times as fast` : `${(1 / ratio).toFixed(2)} times the time`;
  const cost = `${ours.seconds.toFixed(2)} s | ${ours.megabytes.toFixed(0)} MB`;
  console.log(`| ${job} | ${cost} | ${rival}, ${theirs.seconds.toFixed(2)} s | ${verdict} |`);
}

const CASES: Record<string, () => void> = {
  start() {
    const ours = median(15, () => sitecarve("--help"));
    const theirs = median(15, () => node("scripts/bench/yargs-only.js"));
    show("`--help`", ours, "importing yargs", theirs);
  },
  small() {
    const trials = datasetsOf(500).map(({ folder, seed }) => {
      const crawl = join(folder, "crawl.warc.gz");
      return { folder, theirs: baseline(crawl), ours: median(3, () => sitecarve("detect", crawl, "--seed", seed)) };
    });
    trials.sort((a, b) => a.theirs.seconds / a.ours.seconds - b.theirs.seconds / b.ours.seconds);
    const [worst, middle] = [trials[0], trials[trials.length >> 1]];
    show(`\`detect\`, 500 pages, median of ${trials.length} crawls`, middle.ours, "baseline", middle.theirs);
    show("The same, worst crawl", worst.ours, "baseline", worst.theirs);
    show("`compare`, full grid, 500 pages", sitecarve("compare", middle.folder), "baseline", middle.theirs);
  },
  large() {
    const crawl = crawlOf(20_000);
    const theirs = baseline(crawl);
    show("All ten groups on one thread, 20,000 pages", node("scripts/bench/extract.js", crawl), "baseline", theirs);
    const ours = median(3, () => sitecarve("filter", crawl, ...seedsOf(1), "-o", work("out/site.warc.gz")));
    show("`filter`, 20,000 pages", ours, "baseline", theirs);
  },
  index() {
    const crawl = crawlOf(20_000);
    sitecarve("index", crawl, "-o", work("index"));
    const args = ["filter", crawl, ...seedsOf(1), "--index", work("index"), "-o", work("out/site.warc.gz")];
    const ours = median(3, () => sitecarve(...args));
    const theirs = median(3, () => run("gzip", ["-t", crawl]));
    show("`filter --index`, 20,000 pages", ours, "`gzip -t`", theirs);
  },
  detection() {
    // What `auto` costs beyond reading is its time less that of a method which does next to nothing.
    for (const hosts of [20, 80]) {
      const crawl = crawlOf(250 * hosts, 250);
      const cold = sitecarve("filter", crawl, ...seedsOf(hosts), "-o", work("out"));
      sitecarve("index", crawl, "-o", work("index"));
      const [auto, host] = ["auto", "host"].map((method) =>
        median(5, () => sitecarve("detect", crawl, ...seedsOf(hosts), "--index", work("index"), "--method", method)),
      );
      const job = `\`auto\` alone, ${hosts} seeds, ${(250 * hosts).toLocaleString("en")} pages`;
      show(job, { ...auto, seconds: auto.seconds - host.seconds }, "`filter`", cold);
    }
  },
  diff() {
    const crawl = crawlOf(5000, 250);
    const later = work("later.warc.gz");
    if (!existsSync(later)) run("node", ["--import", "tsx", "scripts/bench/recrawl.ts", crawl, later]);
    const detectBoth = (): Cost => {
      const [first, second] = [crawl, later].map((each) => sitecarve("detect", each, ...seedsOf(20)));
      return { ...first, seconds: first.seconds + second.seconds };
    };
    const { ours, theirs: both } = inTurns(5, () => sitecarve("diff", crawl, later, ...seedsOf(20)), detectBoth);
    show("`diff`, 20 seeds, twice 5,000 pages", ours, `two \`detect\` runs of ${both.megabytes.toFixed(0)} MB`, both);
  },
  remove() {
    const crawl = crawlOf(20_000);
    const takedown = ["--url", "http://doc0.example/std/io/index.html"];
    const { ours, theirs } = inTurns(
      3,
      () => sitecarve("remove", crawl, ...takedown, "-o", work("out/rest.warc.gz")),
      () => sitecarve("filter", crawl, ...seedsOf(1), "-o", work("out/site.warc.gz")),
    );
    show("`remove`, 20,000 pages", ours, `\`filter\` of ${theirs.megabytes.toFixed(0)} MB`, theirs);
  },
  collection() {
    const { crawl } = collectionOf(200, Number(options.pages));
    const theirs = run("gzip", ["-tr", crawl]);
    show(`\`filter --wacz --ledger\`, ${sizeOf(200)}`, carveCollection(200), "`gzip -t`", theirs);
    const archives = readdirSync(work("out/sites")).map((name) => work(`out/sites/${name}`));
    const verified = node("dist/cli/main.js", "verify", ...archives, "--against", crawl);
    show("`verify --against` of those archives", verified, "`gzip -t`", theirs);
  },
  million() {
    const [small, large] = [200, 1000].map(carveCollection);
    show(`\`filter --wacz --ledger\`, ${sizeOf(1000)}`, large, `200 sites, in ${small.megabytes.toFixed(0)} MB`, small);
  },
  plans() {
    const { crawl, seeds } = collectionOf(200, Number(options.pages));
    const filter = ["filter", crawl, ...seeds, "--only", "https://www.site0.example/", "--index", work("index")];
    sitecarve("index", crawl, "-o", work("index"));
    const theirs = sitecarve(...filter, "-o", work("out/site.wacz"));
    sitecarve(...filter, "-o", work("out/site.wacz"), "--plan", work("out/plans"));
    const rival = `\`filter --only --index\` of ${theirs.megabytes.toFixed(0)} MB`;
    show("`write`, one of those 200 sites", node("dist/cli/main.js", "write", work("out/plans")), rival, theirs);
  },
  overrides() {
    const { crawl, seeds } = collectionOf(1000, 2);
    const rules = Array.from({ length: 50_000 }, (_, n) => {
      return `https://www.site${n % 1000}.example/old-${n}${n % 2 ? ".html" : "/*"},out\n`;
    });
    writeFileSync(work("overrides.csv"), `url,label\n${rules.join("")}`);
    const filter = (...args: string[]): Cost => sitecarve("filter", crawl, ...seeds, ...args, "-o", work("out"));
    const [theirs, ours] = [filter(), filter("--overrides", work("overrides.csv"))];
    const rival = `no overrides, in ${theirs.megabytes.toFixed(0)} MB`;
    show("`filter`, 1,000 seeds, 50,000 overrides, 2,000 pages", ours, rival, theirs);
  },
  scale() {
    const [small, large] = [20, 200].map((hosts) =>
      sitecarve("filter", crawlOf(1000 * hosts, 1000), ...seedsOf(hosts), "-o", work("out")),
    );
    show("`filter`, 200 seeds, 200,000 pages", large, "20 seeds, 20,000 pages", small);
  },
};

const unknown = chosen.find((name) => !Object.hasOwn(CASES, name));
if (unknown) throw new Error(`There is no case ${unknown}. The cases are ${Object.keys(CASES).join(", ")}.`);
if (!existsSync(options.reference)) throw new Error(`${options.reference} is missing. Name it with --reference.`);

mkdirSync(options.work, { recursive: true });
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
console.log("| Job | Time | Peak memory | Against | Ratio |\n|---|---:|---:|---|---|");
for (const name of chosen.length > 0 ? chosen : Object.keys(CASES).filter((name) => name !== "million")) CASES[name]();
