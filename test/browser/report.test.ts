import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import type { Page } from "playwright-core";
import { sitecarve, sitecarveJson } from "../support/cli.js";
import { accessibilityFaults, downloadBy, PHONE, reportBrowser } from "../support/report-page.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { idOf, page as capture, record, response, warcFile } from "../support/warc.js";

const CHEMISTRY = "fixtures/chemistry/crawl.warc.gz";
const UNIVERSITY = "https://www.example.edu";

const { openReport, openFile } = await reportBrowser();

function download(page: Page, name: "overrides" | "labels") {
  return downloadBy(page, page.getByRole("button", { name: `Download ${name}` }));
}

async function pagesShown(page: Page) {
  return Number(await page.locator(".figures .value").first().textContent());
}

function folder(page: Page, prefix: string) {
  return page.getByRole("treeitem").filter({ has: page.getByTitle(`www.example.edu/${prefix}`, { exact: true }) });
}

function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name });
}

async function figure(page: Page, name: string) {
  return (await page.locator(".figures > div", { hasText: name }).textContent())!.replace(name, "");
}

/** Searches for one row and flips it. */
async function flip(page: Page, text: string) {
  await page.getByRole("searchbox").fill(text);
  await page.getByRole("option").first().locator(".tick").click();
}

async function warnsOnLeaving(page: Page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

function urlsWrittenWith(overrides: string, crawl = CHEMISTRY) {
  const path = join(scratchFolder(), "site.warc");
  sitecarveJson("filter", crawl, "--overrides", overrides, "-o", path);
  return Array.from(readFileSync(path, "latin1").matchAll(/^WARC-Target-URI: (.*)/gm), ([, url]) => url);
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
  await button(page, "Label pages").press("Enter");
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

test("corrections stay when another boundary is taken, and the confidence goes", async () => {
  const { page, result } = await openReport("detect", CHEMISTRY);
  const [{ confidence, alternatives, pages }] = result.sites;
  const percent = `${(100 * confidence).toFixed(0)}%`;
  expect(await figure(page, "Confidence")).toBe(percent);
  await flip(page, "notes/lecture1.html");
  expect(await figure(page, "Confidence")).toBe(`Nonethe method had ${percent} in its own boundary`);

  await button(page, `Wider: ${alternatives.at(-1).pageCount} pages`).click();
  await button(page, "Use this boundary").click();
  const written = urlsWrittenWith(await download(page, "overrides"));
  expect(await pagesShown(page)).toBe(alternatives.at(-1).pageCount - 1);
  expect(written).toContain(`${UNIVERSITY}/physics/`);
  expect(written).not.toContain(`${UNIVERSITY}/chemistry/notes/lecture1.html`);

  await button(page, "As found").click();
  await button(page, "Use this boundary").click();
  expect(await pagesShown(page)).toBe(pages.length - 1);
});

test("documents are listed with their reasons, and those that are ticked are written", async () => {
  const pdf = (url: string) => response(url, `%PDF ${url}`, { mime: "application/pdf" });
  const [ours, theirs] = ["http://u.example/chem/%D1%91%D0%B6.pdf", "http://u.example/maths/b.pdf"];
  const crawl = warcFile([
    capture("http://u.example/chem/", "Chemistry", [ours, theirs]),
    capture("http://u.example/maths/", "Mathematics", [theirs]),
    ...[ours, theirs].map(pdf),
  ]);
  const { page } = await openReport("detect", crawl, "--method", "prefix");
  await page.getByRole("button", { name: "Documents", exact: true }).click();
  const row = (name: string) => page.getByRole("option", { name });
  expect(await row("ёж.pdf").textContent()).toContain("linked from u.example/chem/");
  expect(await row("b.pdf").textContent()).toContain("say that it is another's");
  for (const name of ["ёж.pdf", "b.pdf"]) await row(name).locator(".tick").click();
  const path = join(scratchFolder(), "site.warc");
  sitecarveJson("filter", crawl, "--method", "prefix", "--overrides", await download(page, "overrides"), "-o", path);
  expect([ours, theirs].map((url) => readFileSync(path, "latin1").includes(`%PDF ${url}`))).toEqual([false, true]);
});

test("a page that is out, and that ships as the original of a revisit, says so", async () => {
  const [original, copy] = ["http://u.example/maths/a", "http://u.example/chem/a"];
  const first = capture(original, "Timetable");
  const fields = { "WARC-Refers-To": idOf(first), "WARC-Payload-Digest": /Payload-Digest: (.*)/.exec(`${first}`)![1] };
  const revisit = record("revisit", copy, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n", {
    ...fields,
    "WARC-Profile": "http://netpreserve.org/warc/1.1/revisit/identical-payload-digest",
    "Content-Type": "application/http; msgtype=response",
  });
  const crawl = warcFile([capture("http://u.example/chem/", "Chemistry", [copy]), first, revisit]);
  const { page } = await openReport("detect", crawl, "--seed", "http://u.example/chem/", "--method", "prefix");
  const row = page.getByRole("option", { name: original });
  expect(await row.textContent()).toContain("stays as the original of a kept revisit");
  await flip(page, copy);
  await page.getByRole("searchbox").fill("");
  expect(await row.textContent()).not.toContain("stays as");
});

describe("with labels", () => {
  const LABELS = "fixtures/history/labels.csv";
  const RUN = ["detect", "fixtures/history/crawl.warc.gz", "--method", "prefix"];
  const f1Of = ({ sites }) => `F1 ${(100 * sites[0].scores.f1).toFixed(1)}%`;

  test("a change is to a label: the download is the given file with it, and scores as the screen did", async () => {
    const { page, result } = await openReport(...RUN, "--labels", LABELS);
    expect(await figure(page, "Against the labels")).toContain(f1Of(result));
    expect(await button(page, "Label pages").getAttribute("aria-pressed")).toBe("true");
    await page.getByRole("listbox").focus();
    for (const key of ["o", "o", "o"]) await page.keyboard.press(key);

    const labels = await download(page, "labels");
    const [given, saved] = [LABELS, labels].map((path) => readFileSync(path, "utf8").trim().split(/\r?\n/));
    expect(saved).toHaveLength(given.length);
    expect(saved.filter((line) => !given.includes(line))).toEqual(Array(3).fill(expect.stringMatching(/,out$/)));
    const again = sitecarveJson(...RUN, "--labels", labels);
    expect(f1Of(again)).not.toBe(f1Of(result));
    expect(await figure(page, "Against the labels")).toContain(f1Of(again));
    expect(await pagesShown(page)).toBe(result.sites[0].pages.length);
  });

  test("errors come first, and correcting them clears them and leaves the labels alone", async () => {
    const { page } = await openReport(...RUN, "--labels", LABELS);
    await button(page, "Correct the archive").click();
    expect(await page.getByRole("option").first().textContent()).toContain("labelled in");
    await button(page, "Label errors").click();
    await button(page, "Mark all in").click();
    expect(await figure(page, "Against the labels")).toContain("F1 100.0%0 errors");
    await button(page, "Label pages").click();
    expect(await button(page, "Changed").textContent()).toBe("Changed 0");
  });
});

describe("work", () => {
  test("counts as unsaved until the person says that the download arrived", async () => {
    const { page } = await openReport("detect", CHEMISTRY);
    expect(await warnsOnLeaving(page)).toBe(false);
    await flip(page, "notes/lecture1.html");
    const [failing] = await Promise.all([page.waitForEvent("download"), button(page, "Download overrides").click()]);
    await failing.cancel();
    expect(await warnsOnLeaving(page)).toBe(true);
    await button(page, "Yes, it is saved").click();
    expect(await warnsOnLeaving(page)).toBe(false);
    await flip(page, "notes/lecture2.html");
    expect(await warnsOnLeaving(page)).toBe(true);
  });

  test("outlives a reload, reaches a second tab, and is not taken for another report's", async () => {
    const { page, path } = await openReport("detect", CHEMISTRY);
    const found = await pagesShown(page);
    await flip(page, "notes/lecture1.html");
    await page.reload();
    expect([await pagesShown(page), await warnsOnLeaving(page)]).toEqual([found - 1, true]);

    await flip(await openFile(path), "notes/lecture2.html");
    await page.getByText("2 changes").waitFor();
    await button(page, "Undo").click();
    expect(await pagesShown(page)).toBe(found - 1);
    const other = await openReport("detect", CHEMISTRY, "--method", "prefix");
    expect(await pagesShown(other.page)).toBe(other.result.sites[0].pages.length);
  });

  test("goes on where the browser refuses to store it, and the page says so", async () => {
    const { page } = await openReport("detect", CHEMISTRY);
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
    await flip(page, "notes/lecture1.html");
    await page.getByText("This browser does not keep your work").waitFor();
    expect(readFileSync(await download(page, "overrides"), "utf8")).toContain("lecture1.html,out");
  });

  test("loads back from a saved file, also as a spreadsheet saves it, and a bad file changes nothing", async () => {
    const { page, path } = await openReport("detect", CHEMISTRY);
    await folder(page, "physics/").locator(".tick").click();
    await flip(page, "notes/lecture1.html");
    const [shown, saved] = [await pagesShown(page), readFileSync(await download(page, "overrides"), "utf8")];
    await page.evaluate(() => localStorage.clear());

    const fresh = await openFile(path);
    const load = async (content: string | Buffer, outcome: string) => {
      const [chooser] = await Promise.all([
        fresh.waitForEvent("filechooser"),
        button(fresh, /^Load overrides/).press("Enter"),
      ]);
      await chooser.setFiles(scratchFile("mine.csv", content));
      await fresh.getByText(outcome).waitFor();
    };
    const found = await pagesShown(fresh);
    await load(`${saved}${UNIVERSITY}/news/,maybe\n`, '"maybe" is not a label');
    expect(await pagesShown(fresh)).toBe(found);
    await load(Buffer.from(`\ufeff${saved.replaceAll(",", "\t")}`, "utf16le"), "from mine.csv");
    expect(await pagesShown(fresh)).toBe(shown);
    expect(readFileSync(await download(fresh, "overrides"), "utf8")).toBe(saved);
  });
});

test("a takedown is tagged, lifting it is said up to the download, and a load can be undone", async () => {
  const given = scratchFile("given.csv", `${UNIVERSITY}/chemistry/notes/lecture1.html,out`);
  const { page } = await openReport("detect", CHEMISTRY, "--overrides", given);
  await page.getByRole("searchbox").fill("notes/lecture1.html");
  await page.getByRole("option").getByText("taken down").waitFor();
  await flip(page, "notes/lecture1.html");
  await page.getByRole("option").getByText("takedown lifted").waitFor();
  await download(page, "overrides");
  await page.getByText("It lifts 1 takedown.").waitFor();

  const shown = await pagesShown(page);
  await page.locator("input[type=file]").setInputFiles(scratchFile("wrong.csv", "*,out,correction"));
  await page.getByText("from wrong.csv").waitFor();
  expect(await pagesShown(page)).toBe(0);
  await button(page, "Undo the load").click();
  expect(await pagesShown(page)).toBe(shown);
});

describe("a collection", () => {
  const SEEDS = ["chemistry", "history", "news"].flatMap((name) => ["--seed", `${UNIVERSITY}/${name}/`]);

  test("opens on its review list, and is gone through in that order", async () => {
    const crawl = warcFile([
      ...["a", "c"].flatMap((name) => [
        capture(`http://${name}.example/`, `Home | ${name}`, ["/1"], "<p>Welcome</p>"),
        capture(`http://${name}.example/1`, `One | ${name}`, ["/"]),
      ]),
      capture("http://b.example/", "This domain is for sale", [], "<p>Buy this domain. This domain is for sale.</p>"),
    ]);
    const seeds = ["a", "b", "c"].flatMap((name) => ["--seed", `http://${name}.example/`]);
    const { page, result } = await openReport("detect", crawl, ...seeds);
    const toReview = page.locator("section", { hasText: "To review" });
    expect(await toReview.locator(".url, .why-review").allTextContents()).toEqual([
      "http://b.example/",
      result.sites[1].review[0].message,
    ]);

    await toReview.getByRole("link").click();
    await page.getByText(result.sites[1].review[0].message).waitFor();
    await page.getByRole("checkbox", { name: "Looked at" }).check();
    await page.getByRole("link", { name: "Next" }).click();
    await page.locator("h1:focus", { hasText: "Home | a" }).waitFor();
    await page.keyboard.press("n");
    await page.locator("h1:focus", { hasText: "Home | c" }).waitFor();
    await page.keyboard.press("l");
    expect(await page.getByRole("link", { name: "Next" }).count()).toBe(0);
    await page.getByRole("link", { name: "Previous" }).click();
    await page.getByRole("link", { name: "All sites" }).click();
    await page.reload();
    expect(await page.locator("tr:has(:checked) .url").allTextContents()).toEqual([
      "http://b.example/",
      "http://c.example/",
    ]);
  });

  test("keeps a correction to its own site", async () => {
    const { page, result } = await openReport("detect", CHEMISTRY, ...SEEDS);
    await page.getByRole("link", { name: "Chemistry" }).click();
    await folder(page, "physics/").locator(".tick").click();
    await page.getByRole("link", { name: "All sites" }).click();
    const { sites } = sitecarveJson("detect", CHEMISTRY, ...SEEDS, "--overrides", await download(page, "overrides"));
    const changed = sites.filter((site, at) => site.pages.length !== result.sites[at].pages.length);
    expect(changed.map(({ seed }) => seed)).toEqual([`${UNIVERSITY}/chemistry/`]);
    expect(await page.getByRole("row", { name: "Chemistry" }).textContent()).toContain(
      `corrected${changed[0].pages.length}`,
    );
  });

  test("meets WCAG AA on its front page, in a site, in a preview and while labelling", async () => {
    const path = join(scratchFolder(), "report.html");
    sitecarve("detect", CHEMISTRY, ...SEEDS, "--seed", "http://absent.example/", "--report", path);
    const page = await openFile(path);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole("link", { name: "Chemistry" }).click();
    await page.getByRole("option").first().locator(".tick").click();
    await button(page, "Wider").first().click();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Label pages").click();
    await page.getByRole("option").first().locator(".tick").click();
    expect(await accessibilityFaults(page)).toEqual([]);
  }, 120_000);
});

test("the run's warnings are in the report, without the folders of its files", async () => {
  const overrides = scratchFile("mine.csv", `${UNIVERSITY}/nowhere,out`);
  const { page, result } = await openReport("filter", CHEMISTRY, "--dry-run", "--overrides", overrides);
  const { message, code } = result.warnings.find(({ code }) => code === "unused-override");
  const shown = await page.locator(".warnings li").allTextContents();
  expect(shown).toContain(`mine.csv: ${message} ${code}`);
  expect(shown).toHaveLength(result.warnings.length);
});

test("Tab reaches every control, and a preview takes the focus and gives it back", async () => {
  const { page } = await openReport("detect", CHEMISTRY);
  const controls = page.locator("button:visible, a:visible, input:visible, summary:visible, .rows");
  await controls.evaluateAll((all) =>
    all.forEach((one) => one.addEventListener("focus", () => (one.dataset.reached = ""))),
  );
  for (let left = (await controls.count()) + 5; left > 0; left--) await page.keyboard.press("Tab");
  expect(await controls.and(page.locator(":not([data-reached])")).allTextContents()).toEqual([]);

  const found = await pagesShown(page);
  const wider = button(page, "Wider").first();
  await wider.focus();
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await pagesShown(page)).toBeGreaterThan(found);
  expect(await wider.evaluate((element) => element === document.activeElement)).toBe(true);
});

test("on a phone, long addresses and folders are shown whole, to the end of a long list", async () => {
  const start = `http://u.example/${"long-".repeat(14)}`;
  const urls = Array.from({ length: 300 }, (_, number) => `${start}${1000 + number}/${"x".repeat(number % 90)}`);
  const crawl = warcFile(urls.map((url) => capture(url, "Same")));
  const { page } = await openReport("detect", crawl, "--method", "host");
  await page.setViewportSize(PHONE);
  for (const role of ["listbox", "tree"] as const) {
    const list = page.getByRole(role);
    await list.press("End");
    const cursor = list.locator(".cursor");
    expect(await cursor.textContent()).toContain("long-1299/");
    const [box, row] = [(await list.boundingBox())!, (await cursor.boundingBox())!];
    expect(row.y + row.height).toBeCloseTo(box.y + box.height, -0.5);
  }
  const cut = await page
    .locator(".row")
    .evaluateAll(
      (rows) =>
        rows.filter((row) =>
          [row, ...row.querySelectorAll("bdi")].some(
            (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1,
          ),
        ).length,
    );
  expect(cut).toBe(0);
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
  const overrides = await download(page, "overrides");
  const shown = await pagesShown(page);
  await button(page, "Label pages").click();
  const labels = await download(page, "labels");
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
  expect(again.sites[0].pages).toHaveLength(shown);
});
