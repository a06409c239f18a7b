import { parseFields } from "../archive/header-lines.js";
import { payloadOf } from "../archive/http.js";
import type { ArchiveRecord } from "../archive/record.js";
import {
  ADDED_REVISITS,
  CAPTURED_FROM,
  CAPTURED_UNTIL,
  digestOfIds,
  INFO_VERSION,
  MISSING_ORIGINALS,
  ORIGINAL_ONLY,
  OVERRIDDEN_OUT,
  RECORD_COUNT,
  RECORD_DIGEST,
  REMOVED_ASSETS,
  REMOVED_COPIES,
  STANDS_IN_FOR,
  WITHOUT_CREDENTIALS,
} from "../archive/warcinfo.js";
import type { TimeWindow } from "../crawl/window.js";
import { detach } from "../run/detach.js";
import { counted } from "../run/wording.js";
import { addressOf } from "../url/address.js";
import { keyOf } from "./arena.js";
import { Findings, type Where } from "./findings.js";
import { recordIdOf } from "./reading.js";

/**
 * What the warcinfo that opens one of our archives says of it. "The first version" is that of its fields, before they
 * had `INFO_VERSION`.
 */
export interface OwnWarcinfo {
  /** It was written by `--rest`, and holds what a filter dropped. */
  isRest: boolean;
  pagesOnly: boolean;
  /** An override or `remove` may have taken out something that its pages load. */
  hasTakedowns: boolean;
  /** `remove` may have taken out some captures of an address, as copies or revisits, and left others. */
  mayLackCaptures: boolean;
  /** How many requests and command lines it was written without. */
  withoutCredentials: number;
  /** The addresses that are there only as the originals of revisits. The first version does not say. */
  originalOnly: ReadonlySet<string> | undefined;
  /** How many revisits had no original in the crawl. The first version does not say. */
  missingOriginals: number | undefined;
  /** Its `--from` and `--until`, if it had any. */
  window: TimeWindow | undefined;
}

type InfoFields = ReadonlyMap<string, readonly string[]>;

/** The archive of ours that is being read. A file has several if they were joined with `cat`. */
interface OpenArchive {
  info: InfoFields;
  where: Where;
  /** How many records it lists. The first version has no list. */
  listedCount: number | undefined;
  ids: string[];
  /** For the first version: the addresses of its HTML captures. */
  pages: Set<string>;
}

/** Reads our own warcinfo records, and checks that each archive has the records that its warcinfo lists. */
export class Provenance {
  /** An archive is checked as soon as the next starts, so that the ids of only one are held. */
  #current: OpenArchive | undefined;
  readonly #findings = new Findings();
  /** By file. For archives that were joined, it sums up their warcinfos. */
  readonly #warcinfos = new Map<string, OwnWarcinfo>();
  /** The files that were written without the crawl's warcinfo records, and those without its credentials. */
  readonly #withoutSourceInfo = new Set<string>();
  readonly #withoutCredentials = new Set<string>();
  /** Whether the last warcinfo was that of the revisits that a WACZ adds. */
  #isAmongAddedRevisits = false;

  /** Returns true if sitecarve made the record, now or in an earlier run, so that the crawl need not have it. */
  note(record: ArchiveRecord, where: Where): boolean {
    const info = record.type === "warcinfo" ? parseFields(`\n${record.block.toString()}`) : undefined;
    const own = info?.get("software")?.[0].startsWith("sitecarve ") ? info : undefined;
    const archive = this.#current?.where.file === where.file ? this.#current : undefined;
    // A warcinfo that was copied from an earlier run counts too: this file cannot have what that run left out.
    if (own?.has("without-site") || own?.get("source-info")?.[0] === "false") this.#withoutSourceInfo.add(where.file);
    if (own?.has(WITHOUT_CREDENTIALS)) this.#withoutCredentials.add(where.file);
    if (info || !archive) this.#isAmongAddedRevisits = own?.has(ADDED_REVISITS) === true;

    // In a file of joined archives, the next starts where the record list of the last ends.
    const startsArchive = archive
      ? archive.ids.length === archive.listedCount
      : record.place.offset + record.place.skip === 0;
    if (own && startsArchive && !own.has(STANDS_IN_FOR)) {
      this.#open(own, where);
      return true;
    }
    archive?.ids.push(detach(recordIdOf(record)));
    if (archive && archive.listedCount === undefined && mayBePage(record))
      archive.pages.add(keyOf(addressOf(record.url)));
    return own !== undefined || (record.type === "revisit" && this.#isAmongAddedRevisits);
  }

  /** Undefined for a file that is not ours, or has lost its warcinfo. */
  warcinfoOf(file: string): OwnWarcinfo | undefined {
    return this.#warcinfos.get(file);
  }

  /** Whether a file was written without some warcinfo records, or without some requests, on purpose. */
  omits(file: string, type: "warcinfo" | "request"): boolean {
    return this.#withoutCredentials.has(file) || (type === "warcinfo" && this.#withoutSourceInfo.has(file));
  }

  check(findings: Findings): void {
    this.#close();
    findings.append(this.#findings);
  }

  #close(): void {
    const archive = this.#current;
    this.#current = undefined;
    if (!archive) return;
    if (archive.listedCount === undefined) checkPageCount(archive, this.#findings);
    else checkRecordList(archive, archive.listedCount, this.#findings);
  }

  #open(info: InfoFields, where: Where): void {
    this.#close();
    const listedCount = info.has(INFO_VERSION) ? Number(info.get(RECORD_COUNT)?.[0]) : undefined;
    this.#current = { info, where, listedCount, ids: [], pages: new Set() };
    const earlier = this.#warcinfos.get(where.file);
    const originalOnly = [...(earlier?.originalOnly ?? []), ...(info.get(ORIGINAL_ONLY) ?? [])];
    const countOf = (name: string): number => (info.get(name) ?? []).reduce((sum, count) => sum + Number(count), 0);
    const missingOriginals = (earlier?.missingOriginals ?? 0) + countOf(MISSING_ORIGINALS);
    // The first version names the overrides, and has no count.
    const overriddenOut = info.has(OVERRIDDEN_OUT) ? countOf(OVERRIDDEN_OUT) : Number(info.has("overrides"));
    this.#warcinfos.set(where.file, {
      isRest: earlier?.isRest === true || info.has("without-site"),
      pagesOnly: earlier?.pagesOnly === true || info.get("pages-only")?.[0] === "true",
      hasTakedowns: earlier?.hasTakedowns === true || overriddenOut + countOf(REMOVED_ASSETS) > 0,
      mayLackCaptures: earlier?.mayLackCaptures === true || countOf(REMOVED_COPIES) > 0,
      withoutCredentials: (earlier?.withoutCredentials ?? 0) + countOf(WITHOUT_CREDENTIALS),
      originalOnly: listedCount === undefined ? undefined : new Set(originalOnly),
      missingOriginals: listedCount === undefined ? undefined : missingOriginals,
      window: earlier?.window ?? windowIn(info),
    });
  }
}

function windowIn(info: InfoFields): TimeWindow | undefined {
  const [from, until] = [CAPTURED_FROM, CAPTURED_UNTIL].map((name) => Date.parse(info.get(name)?.[0] ?? ""));
  return from || until ? { from: from || -Infinity, until: until || Infinity } : undefined;
}

function checkRecordList({ info, where, ids }: OpenArchive, listedCount: number, findings: Findings): void {
  if (ids.length < listedCount) {
    const message = `The warcinfo lists ${counted(listedCount, "record")} after it, and the file has ${ids.length.toLocaleString("en")}.`;
    findings.add("error", "missing-record", message, where);
  } else if (digestOfIds(ids.slice(0, listedCount)) !== info.get(RECORD_DIGEST)?.[0]) {
    findings.add("error", "missing-record", "The records after the warcinfo are not those that it lists.", where);
  } else if (ids.length > listedCount) {
    const message = `The file goes on for ${counted(ids.length - listedCount, "record")} after those that its warcinfo lists.`;
    findings.add("warning", "unlisted-record", message, where);
  }
}

/** The first version states only how many pages each site has. A takedown could also remove a page's revisits. */
function checkPageCount({ info, where, pages }: OpenArchive, findings: Findings): void {
  const stated = (info.get("pages") ?? []).reduce((most, count) => Math.max(most, Number(count)), 0);
  if (pages.size >= stated) return;
  const message = `The warcinfo states a site of ${counted(stated, "page")}, and the file has ${pages.size.toLocaleString("en")}.`;
  findings.add(info.has("overrides") && pages.size > 0 ? "warning" : "error", "missing-record", message, where);
}

function mayBePage(record: ArchiveRecord): boolean {
  const message = record.type === "request" ? null : payloadOf(record);
  return record.type === "revisit" || (message?.status === 200 && message.mime.includes("html"));
}
