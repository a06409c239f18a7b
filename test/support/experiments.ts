import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { sitecarveJson } from "./cli.js";
import { scratchFolder } from "./scratch.js";

/** Long, and with what a spreadsheet, a shell and XML each take for their own. */
export const LONG_NAME =
  "=history's <b>department & its_many_institutes_as_crawled_in_the_autumn_of_2009_second_attempt";
export const LONG_GROUP = "url+title+hyperlinks+scripts+resources";

/** Runs a command with `--report` once, for several tests to open. */
export function experiment(...args: string[]) {
  const path = join(scratchFolder(), "report.html");
  return { path, result: sitecarveJson(...args, "--report", path) };
}

/** Two data sets, of which the second has a label that matches no page. */
export function awkwardDatasets() {
  const folder = scratchFolder();
  const datasets = [join(folder, "chemistry"), join(folder, LONG_NAME)];
  cpSync("fixtures/chemistry", datasets[0], { recursive: true });
  cpSync("fixtures/history", datasets[1], { recursive: true });
  appendFileSync(join(datasets[1], "labels.csv"), "https://www.example.edu/never-crawled,in\n");
  return { folder, datasets };
}

/** Long names, values of k out of order, several starts, and scores from low to high. */
export const AWKWARD_GRID = [
  "--features",
  `url,title,mailto,anchors,images,${LONG_GROUP}`,
  "--k",
  "5,2,9,3",
  "--runs",
  "2",
];
