import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { diff } from "../../src/index.js";
import { upTo } from "../support/crawl.js";
import { accessibilityFaults, PHONE, reportBrowser } from "../support/report-page.js";
import { scratchFile } from "../support/scratch.js";
import { page as capture, redirect, warcFile } from "../support/warc.js";

const { openReport, openFile } = await reportBrowser();

const MONTHLY = ["fixtures/monthly/may.warc.gz", "fixtures/monthly/june.warc.gz"];
const SEEDS = ["--seeds", "fixtures/monthly/seeds.txt"];
const CLUB = "http://club.example/";

/** Words that no other number gives. Digits would be taken for a date or a token. */
const wordsOf = (number: number) => `On ${String(number).replace(/\d/g, (digit) => `${"bcdfghklmn"[+digit]}a`)}`;

/** A home page that links to `paths`, and a page with its text at each that has any. */
function club(texts: Record<string, string | undefined>) {
  const pages = Object.entries(texts).flatMap(([path, text]) =>
    text === undefined ? [] : capture(CLUB + path, `Page ${path}`, [CLUB], `<main><p>${text}</p></main>`),
  );
  return [capture(CLUB, "Club", Object.keys(texts)), ...pages];
}

function openClub(before: Buffer[], after: Buffer[]) {
  return openReport("diff", warcFile(before), warcFile(after), "--seed", CLUB, "--method", "prefix");
}

function figures(page: Page) {
  return page
    .locator(".figures > div")
    .evaluateAll((all) => all.map(({ children: [name, value] }) => [name.textContent, Number(value.textContent)]))
    .then(Object.fromEntries);
}

const wordsIn = async (page: Page, selector: string) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

function countsOf(sites) {
  const sum = (list: string) => sites.flatMap((site) => site[list]).length;
  const [Added, Removed, Moved, Changed] = ["added", "removed", "moved", "changed"].map(sum);
  return { Added, Removed, Moved, Changed, "Not crawled": sum("notCrawled") };
}

test("the front page opens with the sites that need a look, and all figures are the JSON's", async () => {
  const { page, result } = await openReport("diff", ...MONTHLY, ...SEEDS);
  expect(await wordsIn(page, "h2")).toEqual(["Needs a look 1", "Changed 1", "No change 1"]);
  expect(await page.locator(".site").first().locator(".reasons bdi").allTextContents()).toEqual(
    result.sites[0].review.map(({ message }) => message),
  );
  expect(await figures(page)).toEqual({ "Need a look": 1, ...countsOf(result.sites) });
  expect(await accessibilityFaults(page)).toEqual([]);

  for (const [place, site] of result.sites.entries()) {
    await page.getByRole("link", { name: place === 0 ? site.seed : "Next" }).click();
    await page.locator(".headline").getByText(site.seed).waitFor();
    expect(await figures(page)).toEqual({ Pages: site.newPageCount, Unchanged: site.unchanged, ...countsOf([site]) });
    const { added, removed, moved, changed } = site;
    const urls = [...added, ...removed, ...changed, ...moved.flatMap(({ from, to }) => [from, `→ ${to}`])];
    expect((await wordsIn(page, ".change .url")).sort()).toEqual(urls.sort());
    expect(await accessibilityFaults(page)).toEqual([]);
  }
});

test("each kind of change is in its folder, with its title", async () => {
  const kept = { a: "Apples keep.", b: "Beets keep.", "news/c": "Corn keeps." };
  const { page } = await openClub(
    club({ ...kept, "news/edit": "We meet on Monday.", "news/old": "Gone soon.", "x/from": "Moving.", "x/miss": "M." }),
    [
      ...club({
        ...kept,
        "news/edit": "We meet on Friday.",
        "news/y/new": "Fresh.",
        to: "Moving.",
        "x/miss": undefined,
      }),
      redirect(`${CLUB}x/from`, `${CLUB}to`),
    ],
  );
  expect(await wordsIn(page, ".folder, .change")).toEqual([
    expect.stringMatching(/^club.example\/ 1 added 1 removed 1 moved \d changed 1 not crawled$/),
    "news/ 1 added 1 removed 1 changed",
    "y/ 1 added",
    `added Page news/y/new ${CLUB}news/y/new`,
    `removed Page news/old ${CLUB}news/old`,
    `changed Page news/edit ${CLUB}news/edit`,
    "x/ 1 moved 1 not crawled",
    `moved Page to (and changed) ${CLUB}x/from → ${CLUB}to`,
    `not crawled Page x/miss ${CLUB}x/miss`,
  ]);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByRole("button", { name: "Removed 1", exact: true }).click();
  expect(await wordsIn(page, ".change .url")).toEqual([`${CLUB}news/old`]);
});

test("keys alone find a page from the front page, fold its folder, and go back", async () => {
  const { page } = await openReport("diff", ...MONTHLY, ...SEEDS);
  await page.keyboard.type("/archive/FIRST");
  expect(await wordsIn(page, ".site .counts")).toEqual(["1 moved"]);
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("h1:focus").waitFor();
  expect(await wordsIn(page, ".change .tag")).toEqual(["moved"]);
  const folder = page.locator(".folder:focus");
  for (let step = 0; step < 10 && (await folder.count()) === 0; step++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await page.locator(".change").count()).toBe(0);
  await page.getByRole("link", { name: "All sites" }).press("Enter");
  expect(await page.locator(".site a:focus .url").textContent()).toBe("https://www.example.edu/chemistry/");
});

test("a seed in neither crawl comes first, and warnings are shown", async () => {
  const [report, seeds] = [
    scratchFile("report.html", ""),
    ["https://www.research-fund.example/", "http://no.example/"],
  ];
  const result = await diff(MONTHLY[1], MONTHLY[0], { seeds, report, force: true });
  const page = await openFile(report);
  expect((await wordsIn(page, "h2"))[0]).toBe("In neither crawl 1");
  expect(await page.locator(".site").first().textContent()).toContain(result.failedSeeds[0].message);
  expect(await page.locator(".warnings").textContent()).toContain("The new crawl is older");
  await page.getByRole("link", { name: seeds[0] }).click();
  await page.locator(".steps").waitFor();
  expect(await page.locator(".warnings").textContent()).toContain("The new crawl is older");
});

test("of many changes few are drawn, and all can be found and printed", async () => {
  const added = Object.fromEntries(upTo(450).map((index) => [`f${index % 2}/${index}.html`, wordsOf(index)]));
  const { page } = await openClub(club({ a: "Apples." }), club({ a: "Apples.", ...added }));
  expect((await wordsIn(page, ".folder")).slice(1)).toEqual(["f0/ 225 added", "f1/ 225 added"]);
  const rows = page.locator('.change:has([data-kind="added"])');
  expect(await rows.count()).toBe(0);
  await page.getByRole("button", { name: "f1/" }).click();
  expect(await rows.count()).toBe(200);
  await page.getByRole("button", { name: "Show 25 more" }).press("Enter");
  expect([await rows.count(), await page.locator(".change:focus").count()]).toEqual([225, 1]);

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  expect(await rows.count()).toBe(450);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await page.getByRole("searchbox").fill("/448.");
  expect(await wordsIn(page, ".change .url")).toEqual([`${CLUB}f0/448.html`]);
});

test("hostile titles and addresses are text, and whole on a phone", async () => {
  const title = `</script><img src=x onerror=alert(1)>\u202e${"W".repeat(200)}`;
  const urls = [
    `"><script>alert(1)</script>`,
    `${"long".repeat(100)}/x`,
    "__proto__/constructor",
    "d/".repeat(300),
  ].map((path) => CLUB + path);
  const hostile = (url: string) => capture(url, title.replaceAll("<", "&lt;"));
  const { page, result } = await openClub([hostile(CLUB)], [CLUB, ...urls].map(hostile));
  expect(await page.locator("h1").textContent()).toBe(title);
  expect(result.sites[0].added).toHaveLength(4);
  expect((await page.locator(".change .url").allTextContents()).sort()).toEqual(result.sites[0].added);
  expect(await page.locator("main :is(img, script, a)").count()).toBe(0);

  expect(await accessibilityFaults(page)).toEqual([]);
  await page.setViewportSize(PHONE);
  const overhangs = await page
    .locator(".long-list .url")
    .evaluateAll((all) => all.filter((url) => url.scrollWidth > Math.min(url.clientWidth, innerWidth)).length);
  expect(overhangs).toBe(0);
});
