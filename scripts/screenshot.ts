// Makes the README's picture, docs/report.png, from a fixture. Needs a build and Chromium.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../test/support/browser.js";
import { sitecarveJson } from "../test/support/cli.js";

const folder = mkdtempSync(join(tmpdir(), "sitecarve-screenshot-"));
const { browser, context } = await launchBrowser({ viewport: { width: 1280, height: 1100 }, colorScheme: "light" });
try {
  const report = join(folder, "report.html");
  sitecarveJson("detect", "fixtures/history/crawl.warc.gz", "--report", report);
  const page = await context.newPage();
  await page.goto(pathToFileURL(report).href);
  await page.locator(".seed-label").waitFor();
  await page.screenshot({ path: "docs/report.png" });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
