import { listZip, readZipEntry } from "../../../archive/sources.js";
import type { RecordedSeed } from "../../crawl.js";
import { LONGEST_PAGE_LIST_LINE } from "../../limits.js";
import { parseObject } from "./notes.js";

const LINE_FEED = 0x0a;

/** The pages that a WACZ's page list marks as seeds. */
export async function pageListSeeds(path: string): Promise<RecordedSeed[]> {
  const list = (await listZip(path))?.find(({ entry }) => /^([^/]+\/)?pages\/pages\.jsonl$/.test(entry));
  const seeds: RecordedSeed[] = [];
  for await (const line of list ? linesOf(readZipEntry(list)) : []) {
    const { seed, url } = (line.includes('"seed"') ? parseObject(line.toString()) : undefined) ?? {};
    if (seed === true && typeof url === "string") seeds.push({ url, evidence: "marked as a seed in pages.jsonl" });
  }
  return seeds;
}

/** node:readline would hold a line of any length. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let length = 0;
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED)) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]);
      [pieces, length, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    if ((length += chunk.length) > LONGEST_PAGE_LIST_LINE) return;
    pieces.push(Buffer.from(chunk));
  }
  yield Buffer.concat(pieces);
}
