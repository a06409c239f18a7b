import { hash } from "node:crypto";
import { field, withoutBrackets, type ArchiveRecord } from "../archive/record.js";

/** Stands for some text in a map. It is short, and keeps no header alive, so millions of records fit in memory. */
export function keyOf(...parts: (string | undefined)[]): string {
  return hash("sha256", parts.join("\n"), "binary");
}

export function idOf(record: ArchiveRecord): string {
  return withoutBrackets(field(record, "warc-record-id") ?? "");
}

/** The same for a record and its copy, even if that was repaired or has no id. */
export function subjectOf(record: ArchiveRecord): string {
  return keyOf(idOf(record), record.type, record.url, field(record, "warc-date"));
}
