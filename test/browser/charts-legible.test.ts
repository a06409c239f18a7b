// Whether the experiments' reports can be read: on any screen, on paper, and as downloaded files.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { chartContrasts, isInstalled, layoutFaults, printedWords, redrawn } from "../support/chart-checks.js";
import { AWKWARD_GRID, awkwardDatasets, experiment } from "../support/experiments.js";
import { accessibilityFaults, downloadBy, LAPTOP, PHONE, reportBrowser } from "../support/report-page.js";
import { scratchFolder } from "../support/scratch.js";

const { openFile } = await reportBrowser();

// With `--first`, it has more warnings than the screen shows unasked.
const comparison = experiment("compare", ...awkwardDatasets().datasets, ...AWKWARD_GRID, "--first", "900");
const simulation = experiment("simulate", "--graphs", "1", "--runs", "1");

async function open(path: string) {
  const page = await openFile(path);
  await redrawn(page);
  return page;
}

describe.each([
  { name: "compare", ...comparison, charts: 8, legends: /Best accuracy|Uses no labels|auto, which has no k/ },
  { name: "simulate", ...simulation, charts: 4, legends: /Random walk/ },
])("$name", ({ path, result, charts, legends }) => {
  test("meets WCAG AA, with a chart's table open", async () => {
    const page = await open(path);
    await page.getByText("As a table").first().click();
    await page.locator(".chart table").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("has every control in the order of the Tab key, and clear of the masthead", async () => {
    const page = await open(path);
    await page.setViewportSize(PHONE);
    await redrawn(page);
    const controls = await page.locator("button, summary, [tabindex]").all();
    expect(controls.length).toBeGreaterThan(3 * charts);
    await controls.at(-1)!.focus();
    for (const control of controls.toReversed()) {
      const isReached = await control.evaluate((element) => {
        const masthead = document.querySelector(".masthead")!;
        const isClear = element.getBoundingClientRect().bottom > masthead.getBoundingClientRect().bottom;
        return element === document.activeElement && (isClear || masthead.contains(element));
      });
      expect(isReached).toBe(true);
      await page.keyboard.press("Shift+Tab");
    }
  });

  test.each([320, PHONE.width, 880, LAPTOP.width])("has no text that is cut or overlaps at %i px", async (width) => {
    const page = await open(path);
    await page.setViewportSize({ width, height: 800 });
    await redrawn(page);
    expect(await layoutFaults(page)).toEqual([]);
  });

  test("downloads each chart as an SVG that stands alone, the same from any theme and screen", async () => {
    const page = await open(path);
    const downloadAll = async () => {
      const files: string[] = [];
      for (const button of await page.getByRole("button", { name: "Download SVG" }).all()) {
        files.push(await downloadBy(page, button));
        // Chromium drops downloads that follow each other too fast.
        await page.waitForTimeout(120);
      }
      return files;
    };
    const files = await downloadAll();
    expect(files).toHaveLength(charts);
    const titles = await page.locator("figure svg").evaluateAll((all) => all.map((svg) => svg.ariaLabel!));
    const captions = await page.locator(".chart figcaption p").allInnerTexts();
    await page.getByRole("button", { name: "Switch between light and dark" }).click();
    await page.setViewportSize(PHONE);
    const read = (file: string) => readFileSync(file, "utf8");
    expect((await downloadAll()).map(read)).toEqual(files.map(read));

    const unspaced = (text: string) => text.replaceAll(" ", "");
    for (const [index, file] of files.entries()) {
      expect(read(file)).not.toMatch(/var\(|currentcolor|light-dark|<style|class=|href=|url\(|<script|<b>/i);
      const alone = await openFile(file);
      const text = (await alone.locator("text").allTextContents()).join("");
      expect(unspaced(text)).toContain(unspaced(titles[index] + captions[index]));
      expect(text).toMatch(legends);
      expect(await alone.locator("svg > rect").getAttribute("fill")).toBe("rgb(255, 255, 255)");
      expect(await layoutFaults(alone)).toEqual([]);
    }
  });

  (isInstalled("rsvg-convert") && isInstalled("pdftotext") ? test : test.skip)(
    "downloads an SVG that librsvg draws",
    async () => {
      const page = await open(path);
      const file = await downloadBy(page, page.getByRole("button", { name: "Download SVG" }).first());
      execFileSync("rsvg-convert", ["--format", "pdf", "--output", `${file}.pdf`, file]);
      const { words, faults } = printedWords(`${file}.pdf`);
      expect(words.join(" ")).toMatch(legends);
      expect(faults.filter((fault) => fault.includes("overlaps"))).toEqual([]);
    },
  );

  test("is laid out anew for paper, in light colours, with nothing cut or overlapping", async () => {
    const page = await open(path);
    await page.getByRole("button", { name: "Switch between light and dark" }).click();
    // A4 less its margins.
    await page.setViewportSize({ width: 680, height: 1000 });
    await page.emulateMedia({ media: "print" });
    await redrawn(page);
    expect(await layoutFaults(page)).toEqual([]);
    expect(await page.getByRole("button").count()).toBe(0);
    expect(await page.locator("h1").evaluate((heading) => getComputedStyle(heading).color)).toBe("rgb(26, 31, 39)");
  });

  (isInstalled("pdftotext") ? test : test.skip).each(["A4", "Letter"])(
    "prints on %s alike from any screen, without overlaps",
    async (format) => {
      const page = await open(path);
      const printedFrom = async (size) => {
        const pdf = join(scratchFolder(), "report.pdf");
        await page.setViewportSize(size);
        await redrawn(page);
        await page.pdf({ path: pdf, format });
        return printedWords(pdf);
      };
      const { words, faults } = await printedFrom(LAPTOP);
      expect(faults).toEqual([]);
      expect(words.join(" ").match(new RegExp(legends, "g"))!.length).toBeGreaterThanOrEqual(charts);
      for (const { code } of result.warnings) expect(words.join("")).toContain(code);
      expect(await printedFrom(PHONE)).toEqual({ words, faults });
    },
  );
});

test.each(["light", "dark"] as const)(
  "in %s, every text in a chart has a contrast of 4.5 to what is behind it",
  async (colorScheme) => {
    const page = await open(comparison.path);
    await page.emulateMedia({ colorScheme });
    const texts = await chartContrasts(page);
    await page.getByRole("button", { name: "F1", exact: true }).click();
    await redrawn(page);
    texts.push(...(await chartContrasts(page)));
    expect(texts.filter(({ ratio }) => ratio < 4.5)).toEqual([]);
    // The card, and each of the six shades.
    expect(new Set(texts.map(({ behind }) => behind)).size).toBe(7);
  },
);

test("the checks of the layout find text that is too large for its place", async () => {
  const page = await open(comparison.path);
  await page.addStyleTag({ content: "svg text { font-size: 24px }" });
  const faults = (await layoutFaults(page)).join("\n");
  for (const kind of ["overlaps", "crosses a cell's edge", "is cut"]) {
    expect(faults).toContain(kind);
  }
  if (!isInstalled("pdftotext")) return;
  const pdf = join(scratchFolder(), "report.pdf");
  await page.pdf({ path: pdf, format: "A4" });
  expect(printedWords(pdf).faults).toContainEqual(expect.stringContaining("overlaps"));
});
