// The file that the report hands out, and the commands that take it.
import { commandLine } from "../../../run/wording.js";
import type { SitesData } from "../../collection-data.js";

export const SEEDS_FILE = "seeds.txt";

/** More names than this would bury the rest of a command. */
const MOST_FILES = 4;

/** One URL a line, which `--seeds` reads back as these very addresses. */
export function seedList(seeds: readonly string[]): string {
  // Unquoted, the end of /view,1 would be read as a label.
  const line = (url: string): string => (/[,;|"]/.test(url) ? `"${url.replaceAll('"', '""')}"` : url);
  return seeds.map((seed) => `${line(escaped(seed))}\n`).join("");
}

/** Writes an archive for each site in the list. */
export function listCommand(data: RunFacts): string {
  return filterCommand(data, ["--seeds", SEEDS_FILE]);
}

/** Writes the sites as they were found with no seeds. */
export function exactCommand(data: RunFacts, seeds: readonly string[]): string {
  return filterCommand(data, ["--all-sites", ...seeds.flatMap((seed) => ["--only", escaped(seed)])]);
}

type RunFacts = Pick<SitesData, "files" | "windowFlags">;

function filterCommand({ files, windowFlags }: RunFacts, picker: readonly string[]): string {
  const inputs = files.length > MOST_FILES ? ["CRAWL"] : files.map((name) => name.replace(/^-/, "./-"));
  return commandLine(["sitecarve", "filter", ...inputs, ...windowFlags, ...picker, "-o", "sites/"]);
}

/** The same address, without the spaces and invisible marks that the reader of a list drops. */
function escaped(url: string): string {
  return /[^!-~]/.test(url) && URL.canParse(url) ? new URL(url).href : url;
}
