import { basename } from "node:path";
import Papa from "papaparse";
import type { Sink } from "../archive/atomic-file.js";
import { convertedUrl, oneLine } from "../archive/new-header.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import type { Archive } from "./archives.js";
import { placeOf } from "./place.js";
import { keptClaims } from "./select/decisions.js";
import { isKept, type Reason } from "./select/reasons.js";
import type { Selection } from "./select/selection.js";
import { usageOf } from "./select/usage.js";
import { decisionOf } from "./summary.js";

const COLUMNS = "url decision reason type status mime bytes file offset archives evidence user".split(" ");
const ROWS_IN_A_CHUNK = 1000;

/** A CSV row for every record of the input, in order. `archives` are the sites' archives. */
export async function writeLedger(
  sink: Sink,
  crawl: Crawl,
  selections: readonly Selection[],
  decisions: readonly Reason[],
  archives: readonly Archive[],
  signal: AbortSignal,
): Promise<void> {
  const { records, addresses } = crawl;
  const holders = holdersOf(archives);
  const claims = keptClaims(crawl, selections);
  const evidenceFor = (reason: Reason, address: number): string[] => {
    const isOthers = reason === "unused" || reason === "outside-link";
    const claim = isKept(reason) ? claims.on(address) : isOthers ? usageOf(crawl).claimOn(address) : undefined;
    return [claim?.evidence ?? "", claim && claim.user !== NONE ? convertedUrl(addresses.url(claim.user)) : ""];
  };
  const rowOf = (reason: Reason, record: number): (string | number)[] => [
    convertedUrl(records.url(record)),
    decisionOf(reason),
    reason,
    oneLine(records.type(record)),
    records.status(record) || "",
    oneLine(records.mime(record)),
    records.storedBytes(record),
    ...Object.values(placeOf(crawl, record)),
    holders.get(record) ?? "",
    ...evidenceFor(reason, records.address(record)),
  ];
  await sink.write(csv([COLUMNS]));
  for (let first = 0; first < decisions.length; first += ROWS_IN_A_CHUNK) {
    signal.throwIfAborted();
    await sink.write(
      csv(decisions.slice(first, first + ROWS_IN_A_CHUNK).map((reason, at) => rowOf(reason, first + at))),
    );
  }
}

function holdersOf(archives: readonly Archive[]): Map<number, string> {
  const holders = new Map<number, string>();
  for (const { path, records } of archives) {
    const name = basename(path);
    for (const record of records) {
      const others = holders.get(record);
      holders.set(record, others === undefined ? name : `${others} ${name}`);
    }
  }
  return holders;
}

function csv(rows: (string | number)[][]): string {
  return `${Papa.unparse(rows, { newline: "\n", escapeFormulae: true })}\n`;
}
