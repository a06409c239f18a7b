import type { Warning } from "../../run/run.js";

const SHOWN_OF_EACH_KIND = 10;

/** Lines for standard error. The JSON result has more of each kind. */
export function warningLines(warnings: readonly Warning[]): string[] {
  const counts = new Map<string, number>();
  const lines: string[] = [];
  for (const warning of warnings) {
    const count = (counts.get(warning.code) ?? 0) + 1;
    counts.set(warning.code, count);
    if (count <= SHOWN_OF_EACH_KIND) lines.push(`warning: ${placeOf(warning)}${warning.message} [${warning.code}]`);
  }
  for (const [code, count] of counts) {
    if (count > SHOWN_OF_EACH_KIND) {
      lines.push(`warning: ${count - SHOWN_OF_EACH_KIND} more like this; see --format json [${code}]`);
    }
  }
  return lines;
}

function placeOf({ file, offset }: Warning): string {
  if (file === undefined) return "";
  return offset === undefined ? `${file}: ` : `${file}, offset ${offset}: `;
}
