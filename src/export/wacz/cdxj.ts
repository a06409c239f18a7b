import { createHash } from "node:crypto";
import { payloadOf } from "../../archive/http.js";
import { field, withoutBrackets, type ArchiveRecord } from "../../archive/record.js";
import type { CopiedRecord, NewRecord, WrittenRecord } from "../../archive/warc-writer.js";
import { ANSWER_TYPES, NONE } from "../../crawl/crawl.js";
import { entryOf } from "../../run/collections.js";
import { detach } from "../../run/detach.js";
import { canonicalKey, submissionOf, type Submission } from "../../url/canonical-key.js";
import type { CrawlFacts } from "../facts.js";

interface IndexedCapture extends WrittenRecord {
  /** In milliseconds. */
  date: number;
  digest: string | undefined;
  filename: string;
  /** A viewer could not show the file from this capture. */
  isUnusable: boolean;
}

type WarcHeader = Pick<ArchiveRecord, "fields">;

type SubmittedRequest = Submission & { method: string };

/**
 * The index of a package, gathered while its WARC is written. A viewer takes the line nearest in time and tries no
 * other, so a capture that it cannot show gets no line where it would hide one that it can.
 */
export class CaptureIndex {
  readonly #captures = new Map<number, IndexedCapture>();
  /** By the id of their capture. */
  readonly #requests = new Map<number, SubmittedRequest>();
  /** Viewers need a revisit to name its original's URL. These, such as wget's, do not. With their HTTP headers. */
  readonly #untraceable = new Map<number, Buffer>();
  /** For a revisit with no line, the record whose line serves for it. */
  readonly #substitutes = new Map<number, number>();

  constructor(
    private readonly records: CrawlFacts["records"],
    private readonly filename: string,
  ) {}

  /** Returns a promise only where it has to read the record's block. Most need no more than their header. */
  add(record: number, copied: CopiedRecord): Promise<void> | undefined {
    const { records } = this;
    const type = records.type(record);
    if (type === "request" && records.isSubmission(record)) return this.#addRequest(record, copied);
    if (!ANSWER_TYPES.includes(type) || records.url(record) === "") return undefined;
    const header = records.status(record) === 206 ? undefined : copied.header();
    const digest = header && field(header, "warc-payload-digest");
    if (!header || digest === undefined || this.#isUntraceable(record, header)) {
      return this.#addFromBlock(record, copied);
    }
    this.#addCapture(record, copied, header, digest, false);
    return undefined;
  }

  /**
   * Deals with the revisits that viewers could not follow. Where a URL only ever had one content, the original's line
   * serves. The others are returned, each with a new revisit that does name its original: write it, and `pointTo` it.
   */
  replaceUntraceableRevisits(): [revisit: number, replacement: NewRecord][] {
    if (this.#untraceable.size === 0) return [];
    const { records } = this;
    const contents = this.#contentsOfRevisited();
    // An earlier filter may have made the replacement already.
    const keyOf = (revisit: number): string => `${records.captureId(revisit)} ${records.original(revisit)}`;
    const earlier = new Map<string, number>();
    for (const record of this.#captures.keys()) {
      if (records.original(record) === NONE || this.#untraceable.has(record)) continue;
      entryOf(earlier, keyOf(record), () => record);
    }
    const replacements: [number, NewRecord][] = [];
    for (const [revisit, headers] of this.#untraceable) {
      const [original, address] = [records.original(revisit), records.address(revisit)];
      const isOnlyContent =
        records.counts(original) && records.address(original) === address && contents.get(address)?.size === 1;
      const substitute = earlier.get(keyOf(revisit)) ?? (isOnlyContent ? original : undefined);
      if (substitute !== undefined) this.#substitutes.set(revisit, substitute);
      else if (this.#captures.has(original)) {
        replacements.push([revisit, this.#replacementFor(revisit, original, headers)]);
      }
    }
    return replacements;
  }

  /** Makes a revisit's line lead to its replacement. */
  pointTo(record: number, to: WrittenRecord & { filename: string }): void {
    const [capture, original] = [record, this.records.original(record)].map((each) => this.#captures.get(each));
    if (capture) this.#captures.set(record, { ...capture, ...to, digest: original?.digest });
  }

  /** The date under which a viewer finds a record's content, in milliseconds. */
  dateOf(record: number): number | undefined {
    return this.#captures.get(this.#substitutes.get(record) ?? record)?.date;
  }

  urlOf(record: number): string {
    return this.records.url(record);
  }

  /** In the order of their bytes, which a binary search relies on. */
  lines(): string[] {
    const hidden = this.#unusableBesideWhole();
    const lines: string[] = [];
    // Neighbouring captures are mostly of one second.
    let [date, timestamp] = [NaN, ""];
    for (const [record, capture] of this.#captures) {
      if (this.#substitutes.has(record) || hidden.has(record)) continue;
      if (capture.date !== date) [date, timestamp] = [capture.date, timestampOf(capture.date)];
      lines.push(this.#lineOf(record, timestamp, capture));
    }
    // Strings sort as their bytes do, but for characters beyond U+FFFF.
    if (!lines.some((line) => /[\ud800-\udfff]/.test(line))) return lines.sort();
    return lines
      .map((line) => Buffer.from(line))
      .sort((a, b) => a.compare(b))
      .map(String);
  }

  async #addRequest(record: number, copied: CopiedRecord): Promise<void> {
    const request = requestOf(await copied.record());
    if (request) entryOf(this.#requests, this.records.captureId(record), () => request);
  }

  async #addFromBlock(record: number, copied: CopiedRecord): Promise<void> {
    const written = await copied.record();
    const isPart = this.records.status(record) === 206 && !isWholeRange(written);
    this.#addCapture(record, copied, written, digestOf(written), isPart);
    if (!this.#isUntraceable(record, written)) return;
    this.#untraceable.set(record, Buffer.from(payloadOf(written)?.status === 304 ? [] : written.block));
  }

  /** A viewer cannot use one range of a file, a 304, a 429, a 5xx, or a revisit whose original no known crawl has. */
  #addCapture(
    record: number,
    { offset, length }: WrittenRecord,
    header: WarcHeader,
    digest: string | undefined,
    isPart: boolean,
  ): void {
    const status = this.records.status(record);
    const isUnusable = isPart || status === 304 || status === 429 || status >= 500 || this.records.isOrphan(record);
    const { filename } = this;
    this.#captures.set(record, {
      date: dateOf(header),
      digest: digest && detach(digest),
      offset,
      length,
      filename,
      isUnusable,
    });
  }

  #isUntraceable(record: number, header: WarcHeader): boolean {
    const original = this.records.original(record);
    if (original === NONE) return false;
    return withoutBrackets(field(header, "warc-refers-to-target-uri") ?? "") !== this.records.url(original);
  }

  /** For the address of each untraceable revisit, the different things that its captures show. */
  #contentsOfRevisited(): Map<number, Set<string>> {
    const { records } = this;
    const contents = new Map<number, Set<string>>();
    for (const revisit of this.#untraceable.keys()) contents.set(records.address(revisit), new Set());
    contents.delete(NONE);
    for (const record of this.#captures.keys()) {
      const seen = records.counts(record) ? contents.get(records.address(record)) : undefined;
      const holder = records.original(record) === NONE ? record : records.original(record);
      seen?.add(`${records.url(record)} ${records.status(record)} ${this.#captures.get(holder)?.digest ?? holder}`);
    }
    return contents;
  }

  /** The captures that a viewer cannot show, of URLs that also have one that it can. */
  #unusableBesideWhole(): Set<number> {
    const { records } = this;
    const all = [...this.#captures.keys()];
    const unusable = all.filter((record) => this.#captures.get(record)?.isUnusable);
    if (unusable.length === 0) return new Set();
    const isWhole = (record: number): boolean =>
      !this.#captures.get(record)?.isUnusable &&
      Math.floor(records.status(record) / 100) === 2 &&
      !records.lacksOriginal(record);
    const urlOf = (record: number): string => this.#requestFor(record)?.url ?? records.url(record);
    const whole = new Set(all.filter(isWhole).map(urlOf));
    return new Set(unusable.filter((record) => whole.has(urlOf(record))));
  }

  #replacementFor(revisit: number, original: number, headers: Buffer): NewRecord {
    const { records } = this;
    const timeOf = (record: number): string | undefined => {
      const capture = this.#captures.get(record);
      return capture && new Date(capture.date).toISOString();
    };
    const fields = {
      "WARC-Target-URI": records.url(revisit),
      "WARC-Date": timeOf(revisit),
      "WARC-Profile": "http://netpreserve.org/warc/1.1/revisit/identical-payload-digest",
      "WARC-Concurrent-To": `<${records.id(revisit)}>`,
      "WARC-Refers-To": records.id(original) ? `<${records.id(original)}>` : undefined,
      "WARC-Refers-To-Target-URI": records.url(original),
      "WARC-Refers-To-Date": timeOf(original),
      "WARC-Payload-Digest": this.#captures.get(original)?.digest ?? this.#captures.get(revisit)?.digest,
    };
    return { type: "revisit", fields, block: headers };
  }

  /** pywb needs the status as text, as py-wacz writes it. */
  #lineOf(record: number, timestamp: string, { digest, offset, length, filename }: IndexedCapture): string {
    const { records } = this;
    const url = records.url(record);
    const { url: lookupUrl = url, method, requestBody } = this.#requestFor(record) ?? {};
    const mime = records.type(record) === "revisit" ? "warc/revisit" : records.mime(record);
    const status = String(records.status(record) || 200);
    const fields = { url, mime, digest, status, offset, length, filename, method, requestBody };
    // `join` makes a flat string, which sorts faster and takes less room than a template's chain of parts.
    return [canonicalKey(lookupUrl), timestamp, `${JSON.stringify(fields)}\n`].join(" ");
  }

  #requestFor(response: number): SubmittedRequest | undefined {
    return this.#requests.size === 0 ? undefined : this.#requests.get(this.records.captureId(response));
  }
}

function requestOf(record: ArchiveRecord): SubmittedRequest | undefined {
  const message = payloadOf(record);
  const method = message?.firstLine.split(" ", 1)[0];
  if (!message || !method || method === "GET") return undefined;
  const type = message.header("content-type") ?? "";
  const { url, requestBody } = submissionOf(record.url, method, type, message.body);
  // pywb reads a form's `+` as a space before it makes the key.
  const body = url.slice(record.url.length);
  const isForm = type.startsWith("application/x-www-form-urlencoded");
  return { url: record.url + (isForm ? body.replaceAll("+", "%20") : body), method, requestBody };
}

function isWholeRange(record: ArchiveRecord): boolean {
  const [, last, size] = /^bytes 0-(\d+)\/(\d+)$/.exec(payloadOf(record)?.header("content-range") ?? "") ?? [];
  return Number(last) + 1 === Number(size);
}

/** A capture with no valid date sorts first. The reader has warned of it. */
function dateOf(record: WarcHeader): number {
  const date = new Date(field(record, "warc-date") ?? "");
  return date.getUTCFullYear() >= 0 && date.getUTCFullYear() <= 9999 ? date.getTime() : 0;
}

function timestampOf(date: number): string {
  return new Date(date).toISOString().replace(".000Z", "").replace(/\D/g, "");
}

function digestOf(record: ArchiveRecord): string | undefined {
  const stated = field(record, "warc-payload-digest");
  if (stated !== undefined || record.type === "revisit" || record.block.length < record.blockLength) return stated;
  const payload = payloadOf(record)?.body ?? record.block;
  return `sha256:${createHash("sha256").update(payload).digest("hex")}`;
}
