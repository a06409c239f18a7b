import { z } from "zod";
import type { ZipEntry } from "../../archive/containers/zip.js";
import { nameOf } from "../../archive/record.js";
import type { IndexLine } from "./index-targets.js";
import { linesOf, parseJson } from "./lines.js";
import type { Wacz } from "./wacz.js";

const COUNT = z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]);
const INDEX_LINE = z.object({ url: z.string(), filename: z.string(), offset: COUNT, length: COUNT });
const PAGE_LINE = z.union([z.object({ url: z.string() }), z.object({ format: z.string() })]);

/** Each line of a CDXJ or CDX index points to its record, and the lines are in the order that a binary search needs. */
export async function checkIndex({ targets, findings, signal }: Wacz, entry: ZipEntry): Promise<void> {
  const where = { file: nameOf(entry) };
  let [previousKey, isSorted]: [Buffer, boolean] = [Buffer.alloc(0), true];
  for await (const [bytes, number] of linesOf(entry, signal)) {
    const text = bytes.toString().trimEnd();
    if (/^(!| ?CDX )/.test(text)) continue;
    const line = parseIndexLine(text);
    const fault = line ? targets.faultOf(line) : "gives no URL, file name, offset and length";
    if (fault) findings.add("error", "wrong-index-line", `Line ${number} ${fault}.`, where);
    const key = bytes.subarray(0, bytes.indexOf(" ") + 1);
    if (isSorted && key.compare(previousKey) < 0) {
      isSorted = false;
      findings.add("warning", "unsorted-index", `Line ${number} is out of order, so a search may miss records.`, where);
    }
    previousKey = key;
  }
}

/** Each listed page has a record. */
export async function checkPages({ targets, findings, signal }: Wacz, entry: ZipEntry): Promise<void> {
  const where = { file: nameOf(entry) };
  for await (const [bytes, number] of linesOf(entry, signal)) {
    const page = PAGE_LINE.safeParse(parseJson(bytes.toString())).data;
    if (!page) {
      findings.add("error", "wrong-page-line", `Line ${number} gives no URL in JSON.`, where);
    } else if ("url" in page && !targets.has(page.url)) {
      findings.add(
        "warning",
        "missing-page",
        `Line ${number} lists ${page.url.slice(0, 200)}, which has no record.`,
        where,
      );
    }
  }
}

function parseIndexLine(text: string): IndexLine | undefined {
  const json = text.indexOf(" {");
  if (json >= 0) return INDEX_LINE.safeParse(parseJson(text.slice(json))).data;
  // The classic eleven columns.
  const [, , url, , , , , , length, offset, filename] = text.split(" ", 11);
  return INDEX_LINE.safeParse({ url, length, offset, filename }).data;
}
