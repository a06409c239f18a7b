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
import { detach } from "../features/detach.js";
import { counted } from "../run/wording.js";
import { addressOf } from "../url/address.js";
import { Findings, type Where } from "./findings.js";
import { idOf, keyOf } from "./key.js";

/** What the warcinfo that opens one of our archives says of it. */
export interface Statement {
  /** It holds what a filter dropped. */
  isRest: boolean;
  pagesOnly: boolean;
  /** An override or a removal may have taken out something that its pages load. */
  hasTakedowns: boolean;
  /** A removal may have taken some captures of an address and left others. */
  lacksCopies: boolean;
  /** How many requests and command lines it was written without. */
  withoutCredentials: number;
  /** The addresses that are there only as the originals of revisits. The first version does not say. */
  originalOnly: ReadonlySet<string> | undefined;
  /** How many revisits had no original in the crawl. The first version does not say. */
  missingOriginals: number | undefined;
  /** The time whose captures it was to hold, if not all. */
  window: TimeWindow | undefined;
}

type Info = ReadonlyMap<string, readonly string[]>;

/** An archive of ours, as far as it has been read. */
interface Section {
  info: Info;
  where: Where;
  /** How many records it lists. The first version has no list. */
  listed: number | undefined;
  ids: string[];
  /** For the first version: the addresses of its HTML captures. */
  pages: Set<string>;
}

/** Reads our own warcinfo records, and holds each archive to its list of records. */
export class Provenance {
  /** Each is checked when the next opens, so that the ids of only one are held. */
  #section: Section | undefined;
  readonly #found = new Findings();
  readonly #statements = new Map<string, Statement>();
  readonly #withoutSourceInfo = new Set<string>();
  readonly #withoutCredentials = new Set<string>();
  /** Whether the last warcinfo was that of the revisits that a WACZ adds. */
  #isAmongAddedRevisits = false;

  /** True if sitecarve made the record, for this file or for one that it comes from, so that no crawl need have it. */
  note(record: ArchiveRecord, where: Where): boolean {
    const info = record.type === "warcinfo" ? parseFields(`\n${record.block.toString()}`) : undefined;
    const own = info?.get("software")?.[0].startsWith("sitecarve ") ? info : undefined;
    const section = this.#section?.where.file === where.file ? this.#section : undefined;
    // One carried over from an earlier filter counts too: what that left out, this cannot have.
    if (own?.has("without-site") || own?.get("source-info")?.[0] === "false") this.#withoutSourceInfo.add(where.file);
    if (own?.has(WITHOUT_CREDENTIALS)) this.#withoutCredentials.add(where.file);
    if (info || !section) this.#isAmongAddedRevisits = own?.has(ADDED_REVISITS) === true;

    // Archives can be joined with `cat`. The next then opens where the list of the last ends.
    const isOpening = section ? section.ids.length === section.listed : record.place.offset + record.place.skip === 0;
    if (own && isOpening && !own.has(STANDS_IN_FOR)) {
      this.#open(own, where);
      return true;
    }
    section?.ids.push(detach(idOf(record)));
    if (section && section.listed === undefined && mayBePage(record)) section.pages.add(keyOf(addressOf(record.url)));
    return own !== undefined || (record.type === "revisit" && this.#isAmongAddedRevisits);
  }

  /** Undefined for a file that is not ours, or has lost its warcinfo. */
  statementOf(file: string): Statement | undefined {
    return this.#statements.get(file);
  }

  /** Whether a file was written without some warcinfo records, or without some requests, on purpose. */
  omits(file: string, type: "warcinfo" | "request"): boolean {
    return this.#withoutCredentials.has(file) || (type === "warcinfo" && this.#withoutSourceInfo.has(file));
  }

  check(findings: Findings): void {
    this.#close();
    findings.append(this.#found);
  }

  #close(): void {
    const section = this.#section;
    this.#section = undefined;
    if (!section) return;
    if (section.listed === undefined) checkPageCount(section, this.#found);
    else checkList(section, section.listed, this.#found);
  }

  #open(info: Info, where: Where): void {
    this.#close();
    const listed = info.has(INFO_VERSION) ? Number(info.get(RECORD_COUNT)?.[0]) : undefined;
    this.#section = { info, where, listed, ids: [], pages: new Set() };
    const earlier = this.#statements.get(where.file);
    const originalOnly = [...(earlier?.originalOnly ?? []), ...(info.get(ORIGINAL_ONLY) ?? [])];
    const countOf = (name: string): number => (info.get(name) ?? []).reduce((sum, count) => sum + Number(count), 0);
    const missingOriginals = (earlier?.missingOriginals ?? 0) + countOf(MISSING_ORIGINALS);
    // The first version names the overrides, and has no count.
    const overriddenOut = info.has(OVERRIDDEN_OUT) ? countOf(OVERRIDDEN_OUT) : Number(info.has("overrides"));
    this.#statements.set(where.file, {
      isRest: earlier?.isRest === true || info.has("without-site"),
      pagesOnly: earlier?.pagesOnly === true || info.get("pages-only")?.[0] === "true",
      hasTakedowns: earlier?.hasTakedowns === true || overriddenOut + countOf(REMOVED_ASSETS) > 0,
      lacksCopies: earlier?.lacksCopies === true || countOf(REMOVED_COPIES) > 0,
      withoutCredentials: (earlier?.withoutCredentials ?? 0) + countOf(WITHOUT_CREDENTIALS),
      originalOnly: listed === undefined ? undefined : new Set(originalOnly),
      missingOriginals: listed === undefined ? undefined : missingOriginals,
      window: earlier?.window ?? windowIn(info),
    });
  }
}

function windowIn(info: Info): TimeWindow | undefined {
  const [from, until] = [CAPTURED_FROM, CAPTURED_UNTIL].map((name) => Date.parse(info.get(name)?.[0] ?? ""));
  return from || until ? { from: from || -Infinity, until: until || Infinity } : undefined;
}

function checkList({ info, where, ids }: Section, listed: number, findings: Findings): void {
  if (ids.length < listed) {
    const message = `The warcinfo lists ${counted(listed, "record")} after it, and the file has ${ids.length.toLocaleString("en")}.`;
    findings.add("error", "missing-record", message, where);
  } else if (digestOfIds(ids.slice(0, listed)) !== info.get(RECORD_DIGEST)?.[0]) {
    findings.add("error", "missing-record", "The records after the warcinfo are not those that it lists.", where);
  } else if (ids.length > listed) {
    const message = `The file goes on for ${counted(ids.length - listed, "record")} after those that its warcinfo lists.`;
    findings.add("warning", "unlisted-record", message, where);
  }
}

/** The first version states only how many pages each site has. A takedown could also remove a page's revisits. */
function checkPageCount({ info, where, pages }: Section, findings: Findings): void {
  const stated = (info.get("pages") ?? []).reduce((most, count) => Math.max(most, Number(count)), 0);
  if (pages.size >= stated) return;
  const message = `The warcinfo states a site of ${counted(stated, "page")}, and the file has ${pages.size.toLocaleString("en")}.`;
  findings.add(info.has("overrides") && pages.size > 0 ? "warning" : "error", "missing-record", message, where);
}

function mayBePage(record: ArchiveRecord): boolean {
  const message = record.type === "request" ? null : payloadOf(record);
  return record.type === "revisit" || (message?.status === 200 && message.mime.includes("html"));
}
