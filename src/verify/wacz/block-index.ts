import { createHash } from "node:crypto";
import { z } from "zod";
import { gzipHeaderLength } from "../../archive/containers/gzip.js";
import { openStored, stepsOf, type Stored } from "../../archive/containers/stored.js";
import type { ZipEntry } from "../../archive/containers/zip.js";
import { algorithmOf, normaliseDigest } from "../../archive/digest.js";
import { nameOf } from "../../archive/record.js";
import { linesOf, parseJson } from "./lines.js";
import type { Wacz } from "./wacz.js";

const META = z.object({ filename: z.string() });
const BLOCK = z.object({ offset: z.int().min(0), length: z.int().min(1), digest: z.string().optional() });

/** The upper level of a two-level index: its lines divide a gzipped CDXJ into blocks that viewers fetch one by one. */
export async function checkBlockIndex({ entries, findings, signal }: Wacz, entry: ZipEntry): Promise<void> {
  const fail = (message: string): void => findings.add("error", "wrong-index-line", message, { file: nameOf(entry) });
  let blocks;
  let end = 0;
  try {
    for await (const [bytes, number] of linesOf(entry, signal)) {
      const json = parseJson(bytes.toString("utf8", bytes.indexOf(" {") + 1));
      if (blocks) {
        const block = BLOCK.safeParse(json).data;
        if (!block || block.offset < end || !isBlock(blocks, block))
          fail(`Line ${number} points to no block of the index.`);
        if (block) end = Math.max(end, block.offset + block.length);
        continue;
      }
      const indexed = entries.get(`indexes/${META.safeParse(json).data?.filename ?? ""}`);
      if (!indexed) break;
      blocks = await openStored(indexed);
    }
    if (!blocks) fail("The first line names no index that the package holds.");
  } finally {
    blocks?.close();
  }
}

function isBlock(blocks: Stored, { offset, length, digest = "" }: z.infer<typeof BLOCK>): boolean {
  const end = offset + length;
  const startsMember = (at: number): boolean => gzipHeaderLength(blocks.read(at, 1024)) > 0;
  if (end > blocks.size || !startsMember(offset) || (end < blocks.size && !startsMember(end))) return false;
  const algorithm = algorithmOf(digest);
  if (!algorithm) return true;
  const hash = createHash(algorithm);
  for (const bytes of stepsOf(blocks, offset, end)) hash.update(bytes);
  return `${algorithm}:${hash.digest("hex")}` === normaliseDigest(digest);
}
