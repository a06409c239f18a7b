import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, expect } from "@jest/globals";
import axe from "axe-core";
import type { Locator, Page } from "playwright-core";
import { launchBrowser } from "./browser.js";
import { sitecarveJson } from "./cli.js";
import { scratchFolder } from "./scratch.js";

export const LAPTOP = { width: 1280, height: 900 };
export const PHONE = { width: 375, height: 740 };

/** A browser for one test file. A test fails if a report asks for anything, logs, throws or breaches its policy. */
export async function reportBrowser() {
  const { browser, context } = await launchBrowser({ viewport: LAPTOP });
  const incidents: string[] = [];
  afterAll(() => browser.close());
  afterEach(async () => {
    for (const page of context.pages()) {
      await page.evaluate(() => localStorage.clear()).catch(() => undefined);
      await page.close();
    }
    expect(incidents.splice(0)).toEqual([]);
  });

  async function openFile(path: string) {
    const url = pathToFileURL(path).href;
    const page = await context.newPage();
    page.on("request", (request) => request.url() !== url && incidents.push(request.url()));
    page.on("console", (message) => incidents.push(message.text()));
    page.on("pageerror", (error) => incidents.push(error.message));
    page.on("dialog", (dialog) =>
      dialog.type() === "beforeunload" ? dialog.accept() : incidents.push(dialog.message()),
    );
    await page.goto(url);
    return page;
  }

  /** Runs a command with `--report`, and opens that. */
  async function openReport(...args: string[]) {
    const path = join(scratchFolder(), "report.html");
    const result = sitecarveJson(...args, "--report", path);
    return { page: await openFile(path), result, path };
  }
  return { openReport, openFile };
}

/** Clicks a button, and returns the path of the file that it downloads. */
export async function downloadBy(page: Page, button: Locator) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const path = join(scratchFolder(), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** What axe-core finds against WCAG 2.2 AA in the page as it stands, in light and dark, on a laptop and a phone. */
export async function accessibilityFaults(page: Page) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const faults: string[] = [];
  await page.evaluate(axe.source);
  for (const size of [PHONE, LAPTOP]) {
    await page.setViewportSize(size);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      const where = `${colorScheme}, ${size.width} px`;
      const { violations } = await page.evaluate(async (values) => {
        // Charts and lists are drawn again for the new width.
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        // Without `preload: false`, axe fetches what the stylesheets import.
        return globalThis.axe.run({ runOnly: { type: "tag", values }, preload: false });
      }, tags);
      for (const { id, nodes } of violations) faults.push(`${id} (${where}): ${nodes[0].html.slice(0, 200)}`);
      const isTooWide = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
      if (isTooWide) faults.push(`the page scrolls sideways (${where})`);
    }
  }
  return faults;
}
