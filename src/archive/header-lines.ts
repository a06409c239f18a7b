/** A longer WARC, ARC or HTTP header is no header: the record is skipped with a warning, or has no HTTP message. */
export const MAX_HEADER_BYTES = 2 ** 20;

export const LF = 10;
export const CR = 13;

/** The length of the lines up to and with the first empty one, or -1. Lines may end in LF, CRLF or CRCRLF. */
export function headerLength(bytes: Buffer): number {
  const limit = Math.min(bytes.length, MAX_HEADER_BYTES);
  for (let at = 0; at < limit; at++) {
    if (bytes[at] !== LF) continue;
    const end = at + (bytes[at + 1] !== CR ? 1 : bytes[at + 2] !== CR ? 2 : 3);
    if (bytes[end] === LF) return end + 1;
  }
  return -1;
}

/** The fields after the first line of a WARC or HTTP header, by lower-case name. Other lines go under "". */
export function parseFields(header: string): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  let values: string[] | undefined;
  for (let start = header.indexOf("\n") + 1, end; start > 0 && start < header.length; start = end + 1) {
    end = header.indexOf("\n", start);
    const line = header.slice(start, end < 0 ? undefined : end);
    if (line === "\r" || line === "" || line === "\r\r") break;
    if (values && (line[0] === " " || line[0] === "\t")) {
      values[values.length - 1] += (values[values.length - 1] ? " " : "") + line.trim();
      continue;
    }
    const colon = line.indexOf(":");
    const name = colon < 0 ? "" : line.slice(0, colon).trim().toLowerCase();
    const value = line.slice(colon + 1).trim();
    values = fields.get(name);
    if (values) values.push(value);
    else fields.set(name, (values = [value]));
  }
  return fields;
}
