import { createHash } from "node:crypto";
import { payloadOf } from "../../archive/http.js";
import { field, withoutBrackets, type ArchiveRecord } from "../../archive/record.js";
import type { Copied, NewRecord, Written } from "../../archive/warc-writer.js";
import { ANSWER_TYPES, lacksOriginal, NONE, type Crawl } from "../../crawl/crawl.js";
import { entryOf } from "../../run/collections.js";
import { canonicalKey, submissionOf, type Submission } from "../../url/key.js";

interface Entry extends Written {
  date: Date;
  digest: string | undefined;
  filename: string;
  /** A viewer could not show its file from it: see `isUnusableAnswer`. */
  isUnusable: boolean;
}

type Request = Submission & { method: string };

/**
 * The index of a package, gathered while its WARC is written. A viewer takes the line nearest in time and tries no
 * other, so a capture that it cannot show gets no line where it would hide one that it can.
 */
export class CaptureIndex {
  readonly #entries = new Map<number, Entry>();
  readonly #requests = new Map<number, Request>();
  /** The revisits that do not name their original's URL, which is all that viewers go by, with their HTTP headers. */
  readonly #untraceable = new Map<number, Buffer>();
  /** For a revisit with no line, the record whose line serves for it. */
  readonly #substitutes = new Map<number, number>();

  constructor(
    private readonly crawl: Crawl,
    private readonly filename: string,
  ) {}

  async add(record: number, copied: Copied): Promise<void> {
    const { records } = this.crawl;
    const type = records.type(record);
    if (type === "request" && records.isSubmission(record)) {
      const request = requestOf(await copied.record());
      if (request) this.#requests.set(record, request);
    } else if (ANSWER_TYPES.includes(type) && records.url(record) !== "") {
      const written = await copied.record();
      const { offset, length } = copied;
      const isUnusable = isUnusableAnswer(this.crawl, record, written);
      const [date, digest] = [dateOf(written), digestOf(written)];
      this.#entries.set(record, { date, digest, offset, length, filename: this.filename, isUnusable });
      const original = records.original(record);
      const named = withoutBrackets(field(written, "warc-refers-to-target-uri") ?? "");
      if (original === NONE || named === records.url(original)) return;
      this.#untraceable.set(record, Buffer.from(payloadOf(written)?.status === 304 ? [] : written.block));
    }
  }

  /**
   * Deals with the revisits that viewers could not follow. Where a URL only ever had one content, the original's line
   * serves. The others are returned, each with a new revisit that does name its original: write it, and `move` to it.
   */
  settleRevisits(): [revisit: number, twin: NewRecord][] {
    const { records } = this.crawl;
    const contents = new Map<number, Set<string>>();
    const contentOf = (record: number): string => {
      const holder = records.original(record) === NONE ? record : records.original(record);
      return `${records.url(record)} ${records.status(record)} ${this.#entries.get(holder)?.digest ?? holder}`;
    };
    const contentsAt = (address: number): Set<string> =>
      entryOf(contents, address, () => new Set(this.#entriesAt(address).map(contentOf)));
    const twins: [number, NewRecord][] = [];
    for (const [revisit, headers] of this.#untraceable) {
      const [original, address] = [records.original(revisit), records.address(revisit)];
      // An earlier filter may have made the twin already.
      const twin = records
        .capture(revisit)
        .find(
          (member) =>
            this.#entries.has(member) && records.original(member) === original && !this.#untraceable.has(member),
        );
      const isOnlyContent =
        records.counts(original) && records.address(original) === address && contentsAt(address).size === 1;
      const substitute = twin ?? (isOnlyContent ? original : undefined);
      if (substitute !== undefined) this.#substitutes.set(revisit, substitute);
      else if (this.#entries.has(original)) twins.push([revisit, this.#twinOf(revisit, original, headers)]);
    }
    return twins;
  }

  move(record: number, to: Written & { filename: string }): void {
    const [entry, original] = [record, this.crawl.records.original(record)].map((each) => this.#entries.get(each));
    if (entry) this.#entries.set(record, { ...entry, ...to, digest: original?.digest });
  }

  /** The date under which a viewer finds a record's content. */
  dateOf(record: number): Date | undefined {
    return this.#entries.get(this.#substitutes.get(record) ?? record)?.date;
  }

  /** In the order of their bytes, which a binary search relies on. */
  lines(): Buffer[] {
    const { records } = this.crawl;
    const isWhole = (record: number): boolean =>
      !this.#entries.get(record)?.isUnusable &&
      Math.floor(records.status(record) / 100) === 2 &&
      !lacksOriginal(this.crawl, record);
    const urlOf = (record: number): string => this.#requestFor(record)?.url ?? records.url(record);
    const whole = new Set([...this.#entries.keys()].filter(isWhole).map(urlOf));
    return [...this.#entries]
      .filter(([record, { isUnusable }]) => !this.#substitutes.has(record) && !(isUnusable && whole.has(urlOf(record))))
      .map(([record, entry]) => Buffer.from(this.#lineOf(record, entry)))
      .sort((a, b) => a.compare(b));
  }

  #entriesAt(address: number): number[] {
    return [...this.crawl.addresses.records(address)].filter((record) => this.#entries.has(record));
  }

  #twinOf(revisit: number, original: number, headers: Buffer): NewRecord {
    const { records } = this.crawl;
    const fields = {
      "WARC-Target-URI": records.url(revisit),
      "WARC-Date": this.#entries.get(revisit)?.date.toISOString(),
      "WARC-Profile": "http://netpreserve.org/warc/1.1/revisit/identical-payload-digest",
      "WARC-Concurrent-To": `<${records.id(revisit)}>`,
      "WARC-Refers-To": records.id(original) ? `<${records.id(original)}>` : undefined,
      "WARC-Refers-To-Target-URI": records.url(original),
      "WARC-Refers-To-Date": this.#entries.get(original)?.date.toISOString(),
      "WARC-Payload-Digest": this.#entries.get(original)?.digest ?? this.#entries.get(revisit)?.digest,
    };
    return { type: "revisit", fields, block: headers };
  }

  /** pywb needs the status as text, as py-wacz writes it. */
  #lineOf(record: number, { date, digest, offset, length, filename }: Entry): string {
    const { records } = this.crawl;
    const url = records.url(record);
    const { url: lookupUrl = url, ...request } = this.#requestFor(record) ?? {};
    const mime = records.type(record) === "revisit" ? "warc/revisit" : records.mime(record);
    const status = String(records.status(record) || 200);
    const timestamp = date.toISOString().replace(".000Z", "").replace(/\D/g, "");
    const fields = { url, mime, digest, status, offset, length, filename, ...request };
    return `${canonicalKey(lookupUrl)} ${timestamp} ${JSON.stringify(fields)}\n`;
  }

  #requestFor(response: number): Request | undefined {
    if (this.#requests.size === 0) return undefined;
    const request = this.crawl.records.capture(response).find((member) => this.#requests.has(member));
    return request === undefined ? undefined : this.#requests.get(request);
  }
}

function requestOf(record: ArchiveRecord): Request | undefined {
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

/** One range of a file, a 304, a busy server's error, or a revisit whose original no known crawl has. */
function isUnusableAnswer(crawl: Crawl, number: number, record: ArchiveRecord): boolean {
  const { records, packaging } = crawl;
  const status = records.status(number);
  if (lacksOriginal(crawl, number) && !records.refersTo(number).file && packaging.requires.length === 0) return true;
  if (status !== 206) return status === 304 || status === 429 || status >= 500;
  const [, last, size] = /^bytes 0-(\d+)\/(\d+)$/.exec(payloadOf(record)?.header("content-range") ?? "") ?? [];
  return Number(last) + 1 !== Number(size);
}

/** The reader has warned of a date that is none. Such a capture sorts first. */
function dateOf(record: ArchiveRecord): Date {
  const date = new Date(field(record, "warc-date") ?? "");
  return date.getUTCFullYear() >= 0 && date.getUTCFullYear() <= 9999 ? date : new Date(0);
}

function digestOf(record: ArchiveRecord): string | undefined {
  const stated = field(record, "warc-payload-digest");
  if (stated !== undefined || record.type === "revisit" || record.block.length < record.blockLength) return stated;
  const payload = payloadOf(record)?.body ?? record.block;
  return `sha256:${createHash("sha256").update(payload).digest("hex")}`;
}
