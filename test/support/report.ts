import { readFileSync } from "node:fs";
import { join } from "node:path";
import { detect } from "../../src/index.js";
import type { BoundaryData } from "../../src/report/boundary-data.js";
import { scratchFolder } from "./scratch.js";

/** Runs `detect` with a report, and returns the report and the data that it embeds. */
export async function reportOn(crawl: string, options: Parameters<typeof detect>[1]) {
  const report = join(scratchFolder(), "report.html");
  const result = await detect([crawl], { ...options, report });
  const html = readFileSync(report, "utf8");
  const data: BoundaryData = JSON.parse(/<script type="application\/json" id="data">(.*?)<\/script>/s.exec(html)![1]);
  return { result, html, data };
}
