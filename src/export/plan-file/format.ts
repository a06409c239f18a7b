// A plan has all that `write` needs to make one archive without scanning the crawl. It is JSON Lines in gzip: a
// signature, a head, any number of parts, and an end mark. This file has their schemas, save.ts writes a plan, load.ts
// reads one, and names.ts says where they lie.
import { isAbsolute } from "node:path";
import { z } from "zod";
import { COMPRESSIONS } from "../../archive/record.js";
import { METADATA_FIELDS } from "../../labels/metadata.js";
import { isObject } from "../../labels/settings.js";
import { archiveExtensionOf } from "../destination.js";

export const SIGNATURE = { format: "sitecarve-plan", version: 1 } as const;

const count = z.int().nonnegative();
/** Or -1, for none. */
const position = z.int().min(-1);
const path = z.string().refine(isAbsolute, "expected an absolute path");
/** Passed on as it is. */
const anyObject = z.custom<Record<string, unknown>>(isObject);

const extent = z.object({
  path,
  entry: z.string().nullable(),
  get within() {
    return extent.optional();
  },
  start: count,
  zippedSize: count.nullable(),
  size: count,
});

export const HEAD = z.object({
  path: path.refine(archiveExtensionOf, "expected an archive's name"),
  seeds: z.array(z.string()),
  /** How many records the archive takes from the crawl, and their bytes as stored. */
  records: count,
  bytes: count,
  info: z.array(z.tuple([z.string(), z.string()])),
  /** The files that it takes them from, as they were at the scan. */
  files: z.array(z.object({ path, realPath: path, size: count, stamp: z.string() })),
  sources: z.array(extent.extend({ format: z.enum(["warc", "arc"]), compression: z.enum(COMPRESSIONS) })),
  /** All that the deciding run read, none of which may be replaced. */
  inputs: z.array(path),
  bag: z.object({ path, metadata: z.partialRecord(z.enum(METADATA_FIELDS), z.string()) }).optional(),
  wacz: z.object({ description: anyObject, requires: z.array(anyObject) }).optional(),
});

/** A list that is checked without being copied, in a fraction of the time of `z.array`. */
function column<Value>(kind: string, fits: (value: unknown) => boolean): z.ZodType<Value[]> {
  return z.custom<Value[]>((values) => Array.isArray(values) && values.every(fits), `expected a list of ${kind}`);
}

const counts = column<number>("counts", (value) => Number.isSafeInteger(value) && (value as number) >= 0);
const positions = column<number>("positions", (value) => Number.isSafeInteger(value) && (value as number) >= -1);
const flags = column<number>("0 and 1", (value) => value === 0 || value === 1);
const texts = column<string>("texts", (value) => typeof value === "string");

/** A column for each fact, and a row for each record. A record's number is that of its row. */
const COPY_COLUMNS = z.object({
  source: counts,
  offset: counts,
  skip: counts,
  length: counts,
  memberLength: counts,
  storedBytes: counts,
  id: texts,
  headChecksum: counts,
  blockChecksum: counts,
  isSourceInfo: flags,
});

/** Only for a WACZ. After the archive's own records come the originals of revisits that it does not hold. */
const INDEX_COLUMNS = z.object({
  type: texts,
  url: texts,
  address: positions,
  counts: flags,
  status: counts,
  mime: texts,
  isSubmission: flags,
  original: positions,
  captureId: counts,
  lacksOriginal: flags,
  isOrphan: flags,
});

const title = z.string().nullable();
const captures = z.array(count);

/** Each continues the earlier parts of its kind. */
export const PART = z.discriminatedUnion("part", [
  z.object({ part: z.literal("records"), copy: COPY_COLUMNS, index: INDEX_COLUMNS.optional() }),
  z.object({ part: z.literal("pages"), pages: z.array(z.object({ captures, title, isSeed: z.boolean() })) }),
  z.object({
    part: z.literal("carried"),
    carried: z.array(z.object({ url: z.string(), title, isRoute: z.boolean(), page: position, captures })),
  }),
  z.object({ part: z.literal("bag-file"), name: z.string().regex(/^\w[\w.-]*$/), text: z.string() }),
  z.object({ part: z.literal("end") }),
]);

export type PlanHead = z.infer<typeof HEAD>;
export type PlanPart = z.infer<typeof PART>;
export type CopyColumns = z.infer<typeof COPY_COLUMNS>;
export type IndexColumns = z.infer<typeof INDEX_COLUMNS>;
