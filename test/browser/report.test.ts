import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { sitecarveJson } from "../support/cli.js";
import { downloadBy, reportBrowser } from "../support/report-page.js";
import { scratchFolder } from "../support/scratch.js";
import { page as capture, warcFile } from "../support/warc.js";

const CHEMISTRY = "fixtures/chemistry/crawl.warc.gz";
const UNIVERSITY = "https://www.example.edu";

const { openReport } = await reportBrowser();

function download(page: Page, name: "overrides" | "labels") {
  return downloadBy(page, page.getByRole("button", { name: `Download ${name}` }));
}

async function pagesShown(page: Page) {
  return Number(await page.locator(".figures .value").first().textContent());
}

function folder(page: Page, prefix: string) {
  return page.getByRole("treeitem").filter({ has: page.getByTitle(`www.example.edu/${prefix}`, { exact: true }) });
}

function urlsOf(site: { pages: { url: string }[] }) {
  return site.pages.map(({ url }) => url);
}

test("a folder flipped in the report is in the archive that filter writes with the download", async () => {
  const [before, after] = ["before", "after"].map((name) => join(scratchFolder(), `${name}.warc.gz`));
  const holdsPhysics = (path: string) =>
    gunzipSync(readFileSync(path)).includes(`Target-URI: ${UNIVERSITY}/physics/\r\n`);
  const { page, result } = await openReport("filter", CHEMISTRY, "-o", before);
  expect(await pagesShown(page)).toBe(result.sites[0].pages.length);

  await folder(page, "physics/").locator(".tick").click();
  const overrides = await download(page, "overrides");
  const { sites } = sitecarveJson("filter", CHEMISTRY, "--overrides", overrides, "-o", after);

  expect(readFileSync(overrides, "utf8")).toContain(`${UNIVERSITY}/physics/*,in`);
  expect(sites[0].pages).toHaveLength(await pagesShown(page));
  expect([holdsPhysics(before), holdsPhysics(after)]).toEqual([false, true]);
});

test("pages are found, marked and unmarked by keyboard alone, and the labels go back in", async () => {
  const { page } = await openReport("detect", CHEMISTRY, "--method", "prefix");
  const found = await pagesShown(page);
  await page.keyboard.press("/");
  await page.keyboard.type("chemistry/NOTES/lecture");
  for (const key of ["Enter", "o", "o", "o", "u", "u", "r", "End", "Space"]) await page.keyboard.press(key);

  const ticks = await page.getByRole("option").evaluateAll((rows) => rows.map((row) => row.ariaChecked));
  expect(ticks).toEqual(["false", "false", "true", "true", "false"]);
  const { sites } = sitecarveJson(
    "detect",
    CHEMISTRY,
    "--method",
    "prefix",
    "--labels",
    await download(page, "labels"),
  );
  expect(sites[0].scores).toMatchObject({ recall: 1, precision: (found - 3) / found });
});

test("the tree opens, closes and flips by keyboard", async () => {
  const { page } = await openReport("detect", CHEMISTRY, "--method", "prefix");
  await page.getByRole("tree").focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowDown", "Space", "ArrowLeft", "ArrowLeft"])
    await page.keyboard.press(key);
  const chemistry = folder(page, "chemistry/");
  expect([await chemistry.getAttribute("aria-checked"), await chemistry.getAttribute("aria-expanded")]).toEqual([
    "mixed",
    "false",
  ]);
});

test("an alternative changes nothing until it is used, and then gives what --alternative does", async () => {
  const { page, result } = await openReport("detect", CHEMISTRY);
  const [site] = result.sites;
  const widest = site.alternatives.at(-1);
  const preview = () => page.getByRole("button", { name: `Wider: ${widest.pageCount} pages` }).click();
  await preview();
  expect(await pagesShown(page)).toBe(widest.pageCount);
  await page.keyboard.press("Escape");
  expect(await pagesShown(page)).toBe(site.pages.length);

  await preview();
  await page.getByRole("button", { name: "Use this boundary" }).click();
  const corrected = sitecarveJson("detect", CHEMISTRY, "--overrides", await download(page, "overrides"));
  const taken = sitecarveJson("detect", CHEMISTRY, "--alternative", String(widest.id));
  expect(urlsOf(corrected.sites[0])).toEqual(urlsOf(taken.sites[0]));
});

test("label errors come first, and marking them clears them", async () => {
  const labels = ["--labels", "fixtures/history/labels.csv"];
  const { page, result } = await openReport(
    "detect",
    "fixtures/history/crawl.warc.gz",
    "--method",
    "prefix",
    ...labels,
  );
  const figure = page.locator(".figures > div").last();
  expect(await figure.textContent()).toContain(`F1 ${(100 * result.sites[0].scores.f1).toFixed(1)}%`);
  expect(await page.getByRole("option").first().textContent()).toContain("labelled in");

  await page.getByRole("button", { name: "Label errors" }).click();
  await page.getByRole("button", { name: "Mark all in" }).click();
  expect(await figure.textContent()).toContain("F1 100.0%0 errors");
});

test("many sites open on an overview, least certain first, and a correction is for its own site", async () => {
  const seeds = ["chemistry", "history", "news"].flatMap((name) => ["--seed", `${UNIVERSITY}/${name}/`]);
  const { page, result } = await openReport("detect", CHEMISTRY, ...seeds);
  const byConfidence = result.sites.toSorted((a, b) => a.confidence - b.confidence).map(({ seed }) => seed);
  expect(await page.locator(".sites .url").allTextContents()).toEqual(byConfidence);

  await page.getByRole("link", { name: "Chemistry" }).click();
  await folder(page, "physics/").locator(".tick").click();
  await page.getByRole("link", { name: "All sites" }).click();
  const { sites } = sitecarveJson("detect", CHEMISTRY, ...seeds, "--overrides", await download(page, "overrides"));
  const changed = sites.filter((site, at) => site.pages.length !== result.sites[at].pages.length);
  expect(changed.map(({ seed }) => seed)).toEqual([`${UNIVERSITY}/chemistry/`]);
});

test("hostile titles and addresses stay text, on the page and in the downloads", async () => {
  const title = `</script><script>alert(1)</script><img src=x onerror=alert(2)><!-- \${alert(3)} $& __proto__`;
  const seed = "http://u.example/?</title><script>alert(4)</script>";
  const urls = [seed, "http://u.example/__proto__/a", "javascript:alert(5)", "=cmd|'/c calc'!A1"];
  const crawl = warcFile(urls.map((url) => capture(url, title.replaceAll("<", "&lt;"))));
  const { page } = await openReport("detect", crawl, "--seed", seed, "--method", "host");

  expect(await page.title()).toBe(`${seed} · sitecarve`);
  expect(await page.locator("h1").textContent()).toBe(title);
  expect((await page.locator("[role=option] .url").allTextContents()).sort()).toEqual(urls.toSorted());
  expect(await page.locator("img, a, script:not([type])").count()).toBe(0);

  await page.getByRole("button", { name: "Mark all in" }).click();
  const [labels, overrides] = [await download(page, "labels"), await download(page, "overrides")];
  expect(readFileSync(labels, "utf8") + readFileSync(overrides, "utf8")).not.toMatch(/(^|,)"?[=+@-]/m);
  const again = sitecarveJson(
    "detect",
    crawl,
    "--seed",
    seed,
    "--method",
    "host",
    "--overrides",
    overrides,
    "--labels",
    labels,
  );
  expect(again.sites[0].pages).toHaveLength(await pagesShown(page));
});
