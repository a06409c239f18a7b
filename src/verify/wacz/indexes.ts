// Checks what a viewer finds records by: the CDXJ index, the index of its blocks, and the page lists. Their lines are
// parsed here on purpose, with none of the code that writes them.
import { createHash } from "node:crypto";
import { z } from "zod";
import { gzipHeaderLength } from "../../archive/containers/gzip.js";
import { openStored, readInSteps, type StoredBytes } from "../../archive/containers/stored.js";
import type { ZipEntry } from "../../archive/containers/zip.js";
import { algorithmOf, normaliseDigest } from "../../archive/digest.js";
import { sourceName } from "../../archive/record.js";
import { linesOf, parseJson, type Wacz } from "./entries.js";
import type { IndexLine } from "./indexable-records.js";

const COUNT = z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]);
const INDEX_LINE = z.object({ url: z.string(), filename: z.string(), offset: COUNT, length: COUNT });
const BLOCK_INDEX_HEADER = z.object({ filename: z.string() });
const BLOCK_LINE = z.object({ offset: z.int().min(0), length: z.int().min(1), digest: z.string().optional() });
const PAGE_LINE = z.union([z.object({ url: z.string() }), z.object({ format: z.string() })]);

/** Each line of a CDXJ or CDX index points to its record, and the lines are in the order that a binary search needs. */
export async function checkIndex({ indexable, findings, signal }: Wacz, entry: ZipEntry): Promise<void> {
  const where = { file: sourceName(entry) };
  let [previousKey, isSorted]: [Buffer, boolean] = [Buffer.alloc(0), true];
  for await (const [bytes, number] of linesOf(entry, signal)) {
    const text = bytes.toString().trimEnd();
    // A header line, such as `!meta 0 {…}` or ` CDX N b a m s k r M S V g`.
    if (/^(!| ?CDX )/.test(text)) continue;
    const line = parseIndexLine(text);
    const fault = line ? indexable.checkLine(line) : "gives no URL, file name, offset and length";
    if (fault) findings.add("error", "wrong-index-line", `Line ${number} ${fault}.`, where);
    const key = bytes.subarray(0, bytes.indexOf(" ") + 1);
    if (isSorted && key.compare(previousKey) < 0) {
      isSorted = false;
      findings.add("warning", "unsorted-index", `Line ${number} is out of order, so a search may miss records.`, where);
    }
    previousKey = key;
  }
}

function parseIndexLine(text: string): IndexLine | undefined {
  const json = text.indexOf(" {");
  if (json >= 0) return INDEX_LINE.safeParse(parseJson(text.slice(json))).data;
  // A classic CDX line, of eleven columns.
  const [, , url, , , , , , length, offset, filename] = text.split(" ", 11);
  return INDEX_LINE.safeParse({ url, length, offset, filename }).data;
}

/** The upper level of a two-level index: its lines divide a gzipped CDXJ into blocks that viewers fetch one by one. */
export async function checkBlockIndex({ entries, findings, signal }: Wacz, entry: ZipEntry): Promise<void> {
  const fail = (message: string): void =>
    findings.add("error", "wrong-index-line", message, { file: sourceName(entry) });
  let blocks;
  let end = 0;
  try {
    for await (const [bytes, number] of linesOf(entry, signal)) {
      const json = parseJson(bytes.toString("utf8", bytes.indexOf(" {") + 1));
      if (blocks) {
        const block = BLOCK_LINE.safeParse(json).data;
        if (!block || block.offset < end || !isBlock(blocks, block))
          fail(`Line ${number} points to no block of the index.`);
        if (block) end = Math.max(end, block.offset + block.length);
        continue;
      }
      // The first line names the CDXJ file.
      const indexed = entries.get(`indexes/${BLOCK_INDEX_HEADER.safeParse(json).data?.filename ?? ""}`);
      if (!indexed) break;
      blocks = await openStored(indexed);
    }
    if (!blocks) fail("The first line names no index that the package holds.");
  } finally {
    blocks?.close();
  }
}

/** Whether the range is made of whole gzip members, and matches its digest. */
function isBlock(blocks: StoredBytes, { offset, length, digest = "" }: z.infer<typeof BLOCK_LINE>): boolean {
  const end = offset + length;
  const startsMember = (at: number): boolean => gzipHeaderLength(blocks.read(at, 1024)) > 0;
  if (end > blocks.size || !startsMember(offset) || (end < blocks.size && !startsMember(end))) return false;
  const algorithm = algorithmOf(digest);
  if (!algorithm) return true;
  const hash = createHash(algorithm);
  for (const bytes of readInSteps(blocks, offset, end)) hash.update(bytes);
  return `${algorithm}:${hash.digest("hex")}` === normaliseDigest(digest);
}

/** Each listed page has a record. */
export async function checkPageList({ indexable, findings, signal }: Wacz, entry: ZipEntry): Promise<void> {
  const where = { file: sourceName(entry) };
  for await (const [bytes, number] of linesOf(entry, signal)) {
    const page = PAGE_LINE.safeParse(parseJson(bytes.toString())).data;
    if (!page) {
      findings.add("error", "wrong-page-line", `Line ${number} gives no URL in JSON.`, where);
    } else if ("url" in page && !indexable.has(page.url)) {
      findings.add(
        "warning",
        "missing-page",
        `Line ${number} lists ${page.url.slice(0, 200)}, which has no record.`,
        where,
      );
    }
  }
}
