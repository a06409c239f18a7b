import { basename } from "node:path";
import Papa from "papaparse";
import type { Sink } from "../archive/atomic-file.js";
import { convertedUrl, oneLine } from "../archive/new-header.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { memoised } from "../run/collections.js";
import type { Archive } from "./archives.js";
import { locationOf } from "./facts.js";
import { portableName } from "./provenance.js";
import { keptClaims } from "./select/decisions.js";
import { decisionOf, isKept, type Reason } from "./select/reasons.js";
import type { Selection } from "./select/selection.js";
import type { Claim } from "./usage/claims.js";
import { usageOf } from "./usage/usage.js";

const COLUMNS = "url decision reason type status mime bytes file offset archives evidence user".split(" ");
const ROWS_IN_A_CHUNK = 1000;

/** What a row says beside the record's own facts. */
interface RowDecision {
  reason: Reason;
  file: string;
  archives: string;
  claim: Claim | undefined;
}

/** A CSV row for every record of the input, in order. `archives` are the sites' archives. */
export function writeLedger(
  sink: Sink,
  crawl: Crawl,
  selections: readonly Selection[],
  decisions: readonly Reason[],
  archives: readonly Archive[],
  signal: AbortSignal,
): Promise<void> {
  const archivesOf = archiveNameFinder(crawl, archives);
  const claims = keptClaims(crawl, selections);
  return writeRows(sink, crawl, decisions.keys(), signal, (record) => {
    const [reason, address] = [decisions[record], crawl.records.address(record)];
    const isForeign = reason === "unused" || reason === "outside-link";
    // A kept file shows the sites' own claim, and a dropped one whose it is.
    const claim = isKept(reason) ? claims.on(address) : isForeign ? usageOf(crawl).claimOn(address) : undefined;
    return { reason, file: locationOf(crawl, record).file, archives: archivesOf(record), claim };
  });
}

/** The ledger in a site's bag. It is deposited, so it names no dropped page and no folder of this machine. */
export function writeSiteLedger(
  sink: Sink,
  crawl: Crawl,
  { kept, claims }: Selection,
  archiveName: string,
  records: Uint32Array,
  signal: AbortSignal,
): Promise<void> {
  return writeRows(sink, crawl, records, signal, (record) => ({
    reason: kept.get(record) as Reason,
    file: portableName(crawl.sources[crawl.records.source(record)]),
    archives: archiveName,
    claim: claims.get(crawl.records.address(record)),
  }));
}

async function writeRows(
  sink: Sink,
  { records, addresses }: Crawl,
  among: Iterable<number>,
  signal: AbortSignal,
  decisionOn: (record: number) => RowDecision,
): Promise<void> {
  const rows: (string | number)[][] = [COLUMNS];
  for (const record of among) {
    if (rows.length === ROWS_IN_A_CHUNK) await sink.write(csv(rows.splice(0)));
    signal.throwIfAborted();
    const { reason, file, archives, claim } = decisionOn(record);
    rows.push([
      convertedUrl(records.url(record)),
      decisionOf(reason),
      reason,
      oneLine(records.type(record)),
      records.status(record) || "",
      oneLine(records.mime(record)),
      records.storedBytes(record),
      file,
      records.place(record).offset,
      archives,
      claim?.evidence ?? "",
      claim && claim.user !== NONE ? convertedUrl(addresses.url(claim.user)) : "",
    ]);
  }
  await sink.write(csv(rows));
}

/** Gives the names of the archives that hold a record. Many records share one such list, which is stored once. */
function archiveNameFinder({ records }: Crawl, archives: readonly Archive[]): (record: number) => string {
  const [lists, listOf] = [[""], new Uint32Array(records.count)];
  for (const { path, records } of archives) {
    const extended = memoised(
      (earlier: number) => lists.push(`${lists[earlier]}${earlier ? " " : ""}${basename(path)}`) - 1,
    );
    for (const record of records) listOf[record] = extended(listOf[record]);
  }
  return (record) => lists[listOf[record]];
}

function csv(rows: (string | number)[][]): string {
  return `${Papa.unparse(rows, { newline: "\n", escapeFormulae: true })}\n`;
}
