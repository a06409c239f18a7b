import { createReadStream } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { z } from "zod";
import { readError } from "../../archive/file-errors.js";
import { LF } from "../../archive/header-lines.js";
import { isObject } from "../../labels/settings.js";
import { addTo, entryOf } from "../../run/collections.js";
import { SitecarveError } from "../../run/errors.js";
import { range } from "../../run/matrix.js";
import type { Archive } from "../archives.js";
import { PAYLOAD_FOLDER, type Bag } from "../bag.js";
import { archiveExtensionOf } from "../destination.js";
import type { CrawlFacts } from "../facts.js";
import { sitePackager, type WaczListing } from "../wacz/page-list.js";
import { HEAD, PART, SIGNATURE, type CopyColumns, type IndexColumns, type PlanHead } from "./format.js";

/** A plan with a longer line is taken for damaged. Node cannot make a string of twice this. */
const MAX_LINE_BYTES = 1 << 28;

/** All of a plan's parts, joined. */
interface PlanBody extends Pick<WaczListing, "pages" | "carried"> {
  copy: JoinedColumns<CopyColumns>;
  index: JoinedColumns<IndexColumns>;
  bagFiles: Map<string, Buffer[]>;
}

/** What a plan says of its archive, without reading its records. */
export async function loadHead(path: string): Promise<PlanHead> {
  const lines = linesOf(path);
  try {
    return await readHead(lines, path);
  } finally {
    await lines.return();
  }
}

/** The archive that a plan describes. */
export async function loadPlan(path: string, signal: AbortSignal): Promise<Archive> {
  const lines = linesOf(path);
  try {
    const head = await readHead(lines, path);
    const body = await readBody(lines, path, signal);
    const fault = inconsistencyIn(head, body);
    if (fault) throw damaged(path, fault);
    return archiveOf(head, body);
  } finally {
    await lines.return();
  }
}

async function readHead(lines: AsyncGenerator<unknown, void>, path: string): Promise<PlanHead> {
  const { value: signature } = await lines.next();
  if (!isObject(signature) || signature.format !== SIGNATURE.format) throw notAPlan(path);
  if (signature.version !== SIGNATURE.version) {
    const message = `${path} is a plan of version ${JSON.stringify(signature.version)}, and this sitecarve reads version ${SIGNATURE.version}. Use the release that made it.`;
    throw new SitecarveError("newer-plan", message);
  }
  const head = await lines.next();
  if (head.done) throw damaged(path, "it is cut short");
  return parsed(HEAD, head.value, path);
}

async function readBody(lines: AsyncIterable<unknown>, path: string, signal: AbortSignal): Promise<PlanBody> {
  const body: PlanBody = {
    copy: new JoinedColumns(),
    index: new JoinedColumns(),
    pages: [],
    carried: [],
    bagFiles: new Map(),
  };
  let hasEnded = false;
  for await (const line of lines) {
    signal.throwIfAborted();
    if (hasEnded) throw damaged(path, "it goes on after its end");
    const each = parsed(PART, line, path);
    if (each.part === "end") hasEnded = true;
    else if (each.part === "pages") for (const page of each.pages) body.pages.push(page);
    else if (each.part === "carried") for (const entry of each.carried) body.carried.push(entry);
    else if (each.part === "bag-file") addTo(body.bagFiles, each.name, Buffer.from(each.text));
    else if (!body.copy.add(each.copy) || (each.index && !body.index.add(each.index))) {
      throw damaged(path, "its columns differ in length");
    }
  }
  if (!hasEnded) throw damaged(path, "it is cut short");
  return body;
}

/** What is wrong between the lines of a plan, each of which is valid alone. */
function inconsistencyIn({ path, records, files, sources, bag, wacz }: PlanHead, body: PlanBody): string | undefined {
  const { copy, index, pages, carried } = body;
  if ((archiveExtensionOf(path) === ".wacz") !== (wacz !== undefined)) return "its archive's name is of another format";
  if (bag && dirname(path) !== join(bag.path, PAYLOAD_FOLDER)) return "its archive is not in its bag";
  if (wacz ? copy.rows < records || index.rows !== copy.rows : copy.rows !== records) {
    return "it has the wrong number of records";
  }
  const paths = new Set(files.map((file) => file.path));
  if (sources.some((source) => !paths.has(source.path))) return "a source is in none of its files";
  const [source, original] = [copy.numbers("source"), index.numbers("original")];
  const isDangling =
    range(copy.rows).some((row) => source(row) >= sources.length || (wacz && original(row) >= copy.rows)) ||
    [...pages, ...carried].some(({ captures }) => captures.some((record) => record >= records)) ||
    carried.some(({ page }) => page >= pages.length);
  return isDangling ? "it refers to something that it does not list" : undefined;
}

function archiveOf({ path, seeds, records, info, files, sources, bag, wacz }: PlanHead, body: PlanBody): Archive {
  const bagFiles: Bag["files"] = new Map(
    Array.from(body.bagFiles, ([name, pieces]) => [name, (sink) => sink.write(Buffer.concat(pieces))]),
  );
  return {
    path,
    seeds,
    info,
    crawl: { files, sources, records: factsIn(body) },
    records: range(records),
    ...(wacz && { packager: sitePackager({ ...wacz, pages: body.pages, carried: body.carried }) }),
    ...(bag && { bag: { ...bag, seeds, files: bagFiles } }),
  };
}

function factsIn({ copy, index }: PlanBody): CrawlFacts["records"] {
  const [offset, skip, length, memberLength, head, block] = (
    ["offset", "skip", "length", "memberLength", "headChecksum", "blockChecksum"] as const
  ).map((name) => copy.numbers(name));
  return {
    source: copy.numbers("source"),
    place: (row) => ({ offset: offset(row), skip: skip(row), length: length(row), memberLength: memberLength(row) }),
    storedBytes: copy.numbers("storedBytes"),
    id: copy.texts("id"),
    checksums: (row) => ({ head: head(row), block: block(row) }),
    isSourceInfo: copy.flags("isSourceInfo"),
    type: index.texts("type"),
    url: index.texts("url"),
    address: index.numbers("address"),
    counts: index.flags("counts"),
    status: index.numbers("status"),
    mime: index.texts("mime"),
    isSubmission: index.flags("isSubmission"),
    original: index.numbers("original"),
    captureId: index.numbers("captureId"),
    lacksOriginal: index.flags("lacksOriginal"),
    isOrphan: index.flags("isOrphan"),
  };
}

/** The value of each line. */
async function* linesOf(path: string): AsyncGenerator<unknown, void> {
  const unzipped = pipeline(createReadStream(path), createGunzip({ chunkSize: 1 << 16 }), () => undefined);
  let [pieces, size, isFirst] = [[] as Buffer[], 0, true];
  try {
    for await (let bytes of unzipped as AsyncIterable<Buffer>) {
      for (let end; (end = bytes.indexOf(LF)) >= 0; bytes = bytes.subarray(end + 1)) {
        yield JSON.parse(Buffer.concat([...pieces, bytes.subarray(0, end)]).toString());
        [pieces, size, isFirst] = [[], 0, false];
      }
      pieces.push(bytes);
      if ((size += bytes.length) > MAX_LINE_BYTES) throw new SyntaxError("a line is too long");
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (code === "Z_BUF_ERROR") throw damaged(path, "it is cut short");
    if (!code.startsWith("Z_") && !(error instanceof SyntaxError)) throw readError(path, error);
    const isOtherFormat = isFirst && (error instanceof SyntaxError || message === "incorrect header check");
    throw isOtherFormat ? notAPlan(path) : damaged(path, "some of it cannot be read");
  }
}

function parsed<Value>(schema: z.ZodType<Value>, value: unknown, path: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw damaged(path, `${issue.path.join(".") || "a line"} is wrong (${issue.message})`);
}

function notAPlan(path: string): SitecarveError {
  return new SitecarveError("not-a-plan", `${path} is not a plan. Make plans with sitecarve filter --plan.`);
}

function damaged(path: string, fault: string): SitecarveError {
  return new SitecarveError("damaged-plan", `The plan ${path} is damaged: ${fault}. Run filter --plan again.`);
}

/**
 * Joins the columns of a plan's parts. Numbers lie outside the heap, as doubles: an offset can pass 32 bits, and a
 * position can be -1. A text that repeats in a part is held once.
 */
class JoinedColumns<Columns extends Record<string, number[] | string[]>> {
  rows = 0;
  readonly #numbers = new Map<keyof Columns, Float64Array>();
  readonly #texts = new Map<keyof Columns, string[]>();

  /** False if the columns differ in length. */
  add(columns: Columns): boolean {
    const [{ length }] = Object.values(columns);
    for (const [name, values] of Object.entries(columns)) {
      if (values.length !== length) return false;
      if (typeof values[0] === "string") this.#addTexts(name, values as string[]);
      else this.#addNumbers(name, values as number[]);
    }
    this.rows += length;
    return true;
  }

  /** A column's values by row, once all parts are there. */
  numbers(name: keyof Columns): (row: number) => number {
    const column = this.#numbers.get(name) ?? [];
    return (row) => column[row];
  }

  flags(name: keyof Columns): (row: number) => boolean {
    const column = this.#numbers.get(name) ?? [];
    return (row) => column[row] === 1;
  }

  texts(name: keyof Columns): (row: number) => string {
    const column = this.#texts.get(name) ?? [];
    return (row) => column[row];
  }

  #addTexts(name: string, values: readonly string[]): void {
    const [column, seen] = [entryOf(this.#texts, name, () => []), new Map<string, string>()];
    for (const value of values) column.push(entryOf(seen, value, () => value));
  }

  #addNumbers(name: string, values: readonly number[]): void {
    const column = this.#numbers.get(name) ?? new Float64Array();
    const needed = this.rows + values.length;
    const grown = needed <= column.length ? column : new Float64Array(Math.max(needed, 2 * column.length));
    if (grown !== column) grown.set(column);
    grown.set(values, this.rows);
    this.#numbers.set(name, grown);
  }
}
