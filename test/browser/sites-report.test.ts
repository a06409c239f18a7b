import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { bare, campus, designed, recordsOf, under, UNIVERSITY } from "../boundary/auto/sites.js";
import { CLI, sitecarveJson } from "../support/cli.js";
import { revisit, upTo } from "../support/crawl.js";
import { accessibilityFaults, downloadBy, PHONE, reportBrowser } from "../support/report-page.js";
import { at } from "../support/sites.js";
import { digest, page as capture, warcFile } from "../support/warc.js";

const { openReport, openFile } = await reportBrowser();

const [CHEMISTRY, LAB, FAR] = [`${UNIVERSITY}chemistry/`, `${UNIVERSITY}chemistry/lab/`, "http://far.example/"];
const CAMPUS = warcFile(
  recordsOf({
    ...campus().all,
    ...designed(under(LAB, ["", "a", "b", "c", "d", "e", "f"]), { name: "Flame lab", theme: "flame" }),
    [FAR]: bare("Far away"),
  }),
);

const row = (page: Page, seed: string) =>
  page.locator(".site").filter({ has: page.locator("label").getByText(seed, { exact: true }) });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const download = (page: Page) => downloadBy(page, page.getByRole("button", { name: /^Download/ }));
const ticked = (page: Page) => page.locator("label:has(:checked) .url").allTextContents();
const linesOf = (path: string) => readFileSync(path, "utf8").trimEnd().split("\n");
const pagesOf = (sites: { pages: { url: string }[] }[]) => sites.map(({ pages }) => pages.map(({ url }) => url));

/** Runs a command from the report as a person would: in a shell, beside the crawl and the download. */
function runBeside(crawl: string, seeds: string, command: string) {
  copyFileSync(crawl, join(dirname(seeds), basename(crawl)));
  const script = `sitecarve() { "${process.execPath}" "${CLI}" "$@"; }; ${command} --force -q --format json`;
  return JSON.parse(execFileSync("sh", ["-c", script], { cwd: dirname(seeds), encoding: "utf8" }));
}

const commands = (page: Page) => page.locator(".command").allTextContents();

test("the outline has the JSON's sites, and the warnings", async () => {
  const { page, result } = await openReport("sites", "fixtures/chemistry/crawl.warc.gz");
  expect(await page.locator(".site label .url").allTextContents()).toEqual(result.sites.map(({ seed }) => seed));
  expect(await page.locator(".box").count()).toBe(result.sites.length);
  for (const { seed, title, pages, confidence, evidence } of result.sites.slice(0, 4)) {
    await row(page, seed).getByRole("button", { name: "Why" }).click();
    const text = await row(page, seed).textContent();
    for (const part of [title, `${pages.length} pages`, `${Math.round(100 * confidence)}%`, ...evidence]) {
      expect(text).toContain(part);
    }
  }
  const [doubt] = result.warnings[0].message.split(" Review it with --report");
  expect(await page.locator(".warnings li").textContent()).toBe(`${doubt} doubtful-boundary`);
  await page.getByRole("button", { name: "Doubtful" }).click();
  expect(await page.locator(".site label .url").allTextContents()).toEqual([result.warnings[0].seed]);

  await button(page, "Tick results").click();
  await page.getByRole("button", { name: /^All/ }).click();
  await page.locator(".box", { hasText: "History 81" }).click();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("ticks in the picture and the outline become a list that gives the pages shown", async () => {
  const { page, result } = await openReport("sites", CAMPUS);
  await row(page, CHEMISTRY).getByRole("button", { name: "Tick with those inside" }).click();
  await page.locator(".box", { hasText: "Far away" }).click();
  expect(await page.locator(".figures .value").allTextContents()).toEqual(["3", "14", expect.any(String)]);
  const seeds = await download(page);
  expect(linesOf(seeds)).toEqual([CHEMISTRY, LAB, FAR]);

  const shown = pagesOf(result.sites.filter(({ seed }) => linesOf(seeds).includes(seed)));
  const [command, ...others] = await commands(page);
  expect(others).toEqual([]);
  expect(pagesOf(runBeside(CAMPUS, seeds, command).sites)).toEqual(shown);
  expect(pagesOf(sitecarveJson("detect", CAMPUS, "--seeds", seeds).sites)).toEqual(shown);
});

test("the picture nests a site in its parent, and Shift ticks both", async () => {
  const { page } = await openReport("sites", CAMPUS);
  const [outer, inner] = ["chemistry", "Flame lab"].map((hasText) => page.locator(".box", { hasText }));
  const [a, b] = [(await outer.boundingBox())!, (await inner.boundingBox())!];
  expect([b.x > a.x, b.y > a.y, b.x + b.width < a.x + a.width, b.y + b.height < a.y + a.height]).not.toContain(false);
  await outer.click({ position: { x: 10, y: 10 }, modifiers: ["Shift"] });
  expect(await ticked(page)).toEqual([CHEMISTRY, LAB]);
});

test("where a seed would give other pages, the report says so, and its second command gives those shown", async () => {
  const [home, docs] = ["http://club.example/", "http://docs.club.example/"];
  const crawl = warcFile([
    revisit(home, { "WARC-Payload-Digest": digest("absent") }, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"),
    ...recordsOf({
      ...Object.fromEntries(under(home, ["x", "y"]).map((url) => [url, bare(url, home, docs, `${home}x`, `${home}y`)])),
      ...designed(under(docs), { name: "Club", banner: [home] }),
      "http://far.example/it's;$(exit)": bare("Far"),
    }),
  ]);
  const { page, result } = await openReport("sites", crawl);
  await button(page, "Tick all").click();
  expect(await page.locator(".caveats").textContent()).toContain("gives 3 pages in place of the 9 pages shown");
  const seeds = await download(page);
  const [byList, exact] = (await commands(page)).map((command) => pagesOf(runBeside(crawl, seeds, command).sites));
  expect(byList[0]).toHaveLength(3);
  expect(exact).toEqual(pagesOf(result.sites));
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("the command keeps the run's dates", async () => {
  const crawl = warcFile([at(0, capture(FAR, "Far", ["a"])), at(90, capture(`${FAR}a`, "A", [FAR]))], "my crawl.warc");
  const { page } = await openReport("sites", crawl, "--until", "2024-05-01T12:00");
  await button(page, "Tick all").click();
  expect(pagesOf(runBeside(crawl, await download(page), (await commands(page))[0]).sites)).toEqual([[FAR]]);
});

test("ticks outlive a reload, reach a second tab, and stay out of another crawl's report", async () => {
  const { page, path } = await openReport("sites", CAMPUS);
  await row(page, FAR).getByRole("checkbox").check();
  await button(page, "Untick all").click();
  await button(page, "Undo").click();
  await page.reload();
  expect(await ticked(page)).toEqual([FAR]);

  const second = await openFile(path);
  await row(second, LAB).getByRole("checkbox").check();
  await button(page, "Download 2 seeds").waitFor();
  const other = await openReport("sites", warcFile([capture(FAR, "Far")]));
  expect(await other.page.getByRole("checkbox").isChecked()).toBe(false);
});

test("the list of ticked sites keeps a row that is unticked, and gains one that Undo brings back", async () => {
  const { page } = await openReport("sites", CAMPUS);
  for (const seed of [LAB, FAR, LAB]) await row(page, seed).getByRole("checkbox").click();
  await button(page, "Ticked 1").click();
  expect(await page.locator(".site label .url").allTextContents()).toEqual([FAR]);
  await button(page, "Undo").click();
  await row(page, FAR).getByRole("checkbox").uncheck();
  expect(await page.locator(".site label .url").allTextContents()).toEqual([LAB, FAR]);
  expect(await ticked(page)).toEqual([LAB]);
});

test("a browser that refuses storage is named, and the page still works", async () => {
  const { page } = await openReport("sites", CAMPUS);
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  await page.reload();
  await row(page, FAR).getByRole("checkbox").check();
  expect(await page.getByRole("alert").textContent()).toContain("will not keep your ticks");
  expect(linesOf(await download(page))).toEqual([FAR]);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("keys alone search, tick, fold and download", async () => {
  const { page } = await openReport("sites", CAMPUS);
  await row(page, UNIVERSITY).getByRole("button", { name: "4 sites inside" }).press("Enter");
  expect(await page.locator(".site label .url").allTextContents()).toEqual([UNIVERSITY, FAR]);
  await page.keyboard.type("/CHEMISTRY uni");
  for (const key of ["ArrowDown", "ArrowDown", "Space", "/", "Shift+Tab"]) await page.keyboard.press(key);
  const primary = page.locator(".primary:focus");
  for (let step = 0; step < 5 && (await primary.count()) === 0; step++) await page.keyboard.press("Shift+Tab");
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  expect(linesOf(await file.path())).toEqual([LAB]);
});

test("of many sites few are drawn, and all can be found, ticked and printed", async () => {
  const homes = upTo(450).map((index) => `http://www.${index % 2 ? "odd" : "even"}${index}.example/`);
  const { page } = await openReport("sites", warcFile(homes.map((url) => capture(url, "Welcome"))));
  expect(await page.locator(".site").count()).toBe(200);
  const names = await page.locator(".box b").allTextContents();
  await button(page, "Smaller").click();
  const all = [...names, ...(await page.locator(".box b").allTextContents())];
  expect(new Set(all).size).toBe(2 * names.length);
  await button(page, "Show 200 more").click();
  expect(await page.locator(".site").count()).toBe(400);

  await page.getByRole("searchbox").fill("odd");
  await button(page, "Tick results").click();
  expect(linesOf(await download(page)).sort()).toEqual(homes.filter((url) => url.includes("odd")).sort());
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  expect(await page.locator(".site").count()).toBe(225);
});

test("hostile titles and addresses are text, whole on a phone, and go through the list", async () => {
  const title = `</script><img src=x onerror=alert(1)>\u202e${"W".repeat(200)}`;
  const seeds = [
    "http://a.example/view,1",
    `http://b.example/"><script>alert(1)</script>;in`,
    `http://c.example/${"long".repeat(100)}`,
    "javascript:alert(1)",
  ];
  const crawl = warcFile(seeds.map((url) => capture(url, title.replaceAll("<", "&lt;"))));
  const { page, result } = await openReport("sites", crawl);
  expect(await page.locator(".site b").first().textContent()).toBe(title);
  expect(await page.locator("main :is(img, script, a)").count()).toBe(0);
  await button(page, "Tick all").click();
  expect(pagesOf(sitecarveJson("detect", crawl, "--seeds", await download(page)).sites)).toEqual(pagesOf(result.sites));
  expect(result.sites.length).toBeGreaterThanOrEqual(3);

  expect(await accessibilityFaults(page)).toEqual([]);
  await page.setViewportSize(PHONE);
  const overhangs = await page
    .locator(".site .url")
    .evaluateAll((urls) => urls.filter((url) => url.scrollWidth > Math.min(url.clientWidth, innerWidth)).length);
  expect(overhangs).toBe(0);
});
