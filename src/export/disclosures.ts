// Warns of what a crawler's own records would pass on to whoever gets an archive. It never repeats their values.
import { readRecordAt } from "../archive/read.js";
import type { Crawl } from "../crawl/crawl.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import { locationOf } from "./facts.js";

/** `kept` are the records of all the outputs, each once, and `rest` those of `--rest`. */
export async function warnOfDisclosures(
  crawl: Crawl,
  kept: Iterable<number>,
  rest: Iterable<number>,
  warn: Warn,
): Promise<void> {
  const { records } = crawl;
  const warnAt = (record: number, code: string, message: string): void =>
    warn({ code, message, ...locationOf(crawl, record) });
  const secretsIn = (among: Iterable<number>, areRequests: boolean): number[] => {
    const found: number[] = [];
    for (const record of among) {
      if (records.holdsCredentials(record) && (records.type(record) === "request") === areRequests) found.push(record);
    }
    return found;
  };

  const secret = "the crawler's arguments, which hold a password, a cookie or a key";
  const [inOutput, inRest] = [kept, rest].map((among) => secretsIn(among, false).at(0));
  if (inOutput !== undefined) {
    const remedy = records.type(inOutput) === "warcinfo" ? "--no-credentials or --no-source-info" : "--no-credentials";
    warnAt(inOutput, "crawler-arguments", `The output carries this record, with ${secret}. ${remedy} leaves it out.`);
  } else if (inRest !== undefined) warnAt(inRest, "crawler-arguments", `The rest holds this record, with ${secret}.`);

  for (const [among, subject, remedy] of [
    [kept, "The output", " --no-credentials leaves such records out."],
    [rest, "The rest", ""],
  ] as const) {
    const requests = secretsIn(among, true);
    if (requests.length === 0) continue;
    const count = counted(requests.length, "request record");
    warnAt(
      requests[0],
      "request-credentials",
      `${subject} has ${count} with cookies, passwords or keys, from here on.${remedy}`,
    );
  }

  for (const record of kept) {
    if (records.type(record) !== "warcinfo" || !(await holdsPageList(crawl, record))) continue;
    const message = "The output carries this warcinfo, whose page list can name dropped pages.";
    warnAt(record, "source-page-list", `${message} --no-source-info leaves it out.`);
    break;
  }
}

/** A viewer finds the answer to a POST by the body of its request, so without that record it may not. */
export function warnOfLostSubmissions({ records }: Crawl, leftOut: Iterable<number>, warn: Warn): void {
  const posts = [...leftOut].filter((record) => records.isSubmission(record));
  if (posts.length === 0) return;
  const loss = `${counted(posts.length, "POST request")}, such as to ${records.url(posts[0])}`;
  warn({
    code: "post-request-left-out",
    message: `--no-credentials leaves out ${loss}. The answers stay, but a viewer may no longer find them.`,
  });
}

/** Webrecorder's tools list a recording's pages there, and ReplayWeb.page shows them. */
async function holdsPageList({ sources, records }: Crawl, info: number): Promise<boolean> {
  const { block } = await readRecordAt(sources[records.source(info)], records.place(info));
  return /^json-metadata:.*"pages"/im.test(block.toString());
}
