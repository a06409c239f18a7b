import { expect, test } from "@jest/globals";
import { scope, type ScopeOptions } from "../../../src/jobs/scope.js";
import { scratchFile } from "../../support/scratch.js";
import { describeShared, SHARED } from "../../support/shared.js";
import { page, record, response, warcFile } from "../../support/warc.js";
import { CRAWLERS, numbered, WWW } from "./support.js";

const [CHEM, STAFF, PHYS] = ["/chem/", "/chem/staff/", "/phys/"].map((path) => WWW + path);

async function unreachable(name: ScopeOptions["for"], records: Buffer[]) {
  return (await scope([warcFile(records)], { for: name, seeds: [CHEM], method: "prefix" })).trial.unreachable;
}

const SCRIPTED = [
  page(CHEM, "Home", [PHYS], '<script src="https://cdn.example.net/app.js"></script>'),
  response("https://cdn.example.net/app.js", 'pages = ["/chem/staff/"]', { mime: "text/javascript" }),
  page(STAFF, "Staff"),
];

test("a menu that a script draws leads on for all but wget", async () => {
  expect(await Promise.all(CRAWLERS.map((name) => unreachable(name, SCRIPTED)))).toEqual([[], [], [STAFF]]);
});

test("a script that names a page is no menu if the crawler came by an outside link", async () => {
  expect(await unreachable("browsertrix", [...SCRIPTED, page(PHYS, "Physics", [STAFF])])).toEqual([STAFF]);
});

test("a page that nothing names is unreachable", async () => {
  expect(await unreachable("browsertrix", [...SCRIPTED, page(`${CHEM}lost/`, "Lost")])).toEqual([`${CHEM}lost/`]);
});

test("a request shows where a link was found, which helps only if that is in the site", async () => {
  const crawlWith = (referrer: string) => [
    page(CHEM, "Home", [PHYS]),
    page(PHYS, "Physics"),
    record("request", STAFF, `GET /chem/staff/ HTTP/1.1\r\nUser-Agent: Wget/1.21\r\nReferer: ${referrer}\r\n\r\n`, {
      "Content-Type": "application/http; msgtype=request",
    }),
    page(STAFF, "Staff"),
  ];
  for (const name of CRAWLERS) {
    expect(await unreachable(name, crawlWith(CHEM))).toEqual([]);
    expect(await unreachable(name, crawlWith(PHYS))).toEqual([STAFF]);
  }
});

test("with several seeds, each warning names the site that it concerns", async () => {
  const views = numbered(120, (at) => `https://cms.example.edu/view?id=${100 + at}`);
  const crawl = warcFile([
    page(CHEM, ""),
    page(STAFF, ""),
    page(PHYS, "", views),
    ...views.map((url) => page(url, "")),
  ]);
  const rows = views.filter((_, at) => at % 2 === 0).map((url) => `${PHYS},${url},in`);
  const overrides = scratchFile("sites.csv", ["seed,url,label", ...rows].join("\n"));
  const { warnings } = await scope([crawl], { for: "wget", seeds: [CHEM, PHYS], method: "prefix", overrides });
  expect(warnings).toMatchObject([
    { code: "scope-needs-seeds", message: expect.stringContaining(`1 page of the site of ${CHEM},`) },
    { code: "scope-too-wide", message: expect.stringContaining(`the boundary of ${PHYS},`) },
  ]);
});

describeShared("sites that Browsertrix crawled whole", () => {
  const museum = "https://museum.univ.example/";
  const seedsWanted = async (name: ScopeOptions["for"], seed: string) => {
    const { warnings } = await scope([`${SHARED}recrawls/campus-1/crawl.wacz`], { for: name, seeds: [seed] });
    return warnings.some(({ code }) => code === "scope-needs-seeds");
  };

  test("need no more seeds, unless wget is to follow a menu drawn by script", async () => {
    expect(await seedsWanted("browsertrix", museum)).toBe(false);
    expect(await seedsWanted("browsertrix", "http://www.univ.example/history/")).toBe(false);
    expect(await seedsWanted("wget", museum)).toBe(true);
  }, 30_000);
});
