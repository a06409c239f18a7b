import { detect, type DetectOptions } from "../../src/jobs/detect.js";
import { scratchFile } from "../support/scratch.js";
import { page, redirect, response, warcFile } from "../support/warc.js";

export const HOST = "http://www.example.edu";
export const SEED = `${HOST}/chem/`;

const PATHS = ["/chem/", "/chem/a,b", "/chem/caf%C3%A9", "/chem/cal/1", "/chem/cal/2", "/phys/index.html", "/phys/x"];

/** A crawl in which the prefix method finds the five pages under /chem/. */
export function crawlFile(...morePaths: string[]) {
  return warcFile([
    ...[...PATHS, ...morePaths].map((path) => page(HOST + path, `Title, "${path}"`)),
    redirect(`${HOST}/chemistry`, SEED),
    response(`${HOST}/chem/notes.pdf`, "%PDF", { mime: "application/pdf" }),
  ]);
}

export async function detectWith(
  option: "labels" | "overrides",
  content: string | Buffer,
  { crawl = crawlFile(), ...options }: DetectOptions & { crawl?: string } = {},
) {
  const list = scratchFile("my lïst.csv", content);
  const { sites, warnings } = await detect([crawl], { method: "prefix", seeds: [SEED], [option]: list, ...options });
  const paths = sites.map(({ pages }) => pages.map(({ url }) => url.slice(HOST.length)).sort());
  return { sites, paths, warnings: warnings.map(({ code, message }) => `${code}: ${message}`) };
}
