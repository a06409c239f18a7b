import { hash } from "node:crypto";
import { field, withoutBrackets } from "../archive/record.js";
import type { Header } from "./places.js";

/** Stands for some text in a `KeyTable` or a map. It is short, and keeps no header alive. */
export function keyOf(...parts: (string | undefined)[]): string {
  return hash("sha256", parts.length === 1 ? (parts[0] ?? "") : parts.join("\n"), "binary");
}

export function keyOfBytes(bytes: Buffer): string {
  return hash("sha256", bytes, "binary");
}

export function idOf(record: Header): string {
  return withoutBrackets(field(record, "warc-record-id") ?? "");
}

/** The same for a record and its copy, even if that was repaired or has no id. */
export function subjectOf(record: Header): string {
  return keyOf(idOf(record), record.type, record.url, field(record, "warc-date"));
}
