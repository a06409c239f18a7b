import { describe, field, type ArchiveRecord } from "../archive/record.js";
import type { Findings, Where } from "./findings.js";

const ALWAYS = ["WARC-Type", "WARC-Record-ID", "WARC-Date"];

const BY_TYPE = new Map([
  ["response", ["WARC-Target-URI"]],
  ["resource", ["WARC-Target-URI"]],
  ["request", ["WARC-Target-URI"]],
  ["conversion", ["WARC-Target-URI"]],
  ["revisit", ["WARC-Target-URI", "WARC-Profile"]],
  ["continuation", ["WARC-Target-URI", "WARC-Segment-Origin-ID", "WARC-Segment-Number"]],
]);

/** The fields that WARC 1.1 makes mandatory. The reader has seen to Content-Length. */
export function checkFields(record: ArchiveRecord, where: Where, findings: Findings): void {
  const mandatory = [...ALWAYS, ...(BY_TYPE.get(record.type) ?? [])];
  if (field(record, "warc-profile")?.includes("identical-payload-digest")) mandatory.push("WARC-Payload-Digest");
  for (const name of mandatory) {
    if (field(record, name.toLowerCase())) continue;
    findings.add("error", "missing-field", `There is no ${name} in ${describe(record)}.`, where);
  }
}
