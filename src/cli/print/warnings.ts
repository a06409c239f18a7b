import type { Warning } from "../../run/run.js";

const SHOWN_OF_EACH_KIND = 10;

/** Lines for standard error. The JSON result has more of each kind. */
export function warningLines(warnings: readonly Warning[]): string[] {
  const { shown, counts } = firstOfEachKind(warnings);
  const lines = shown.map((warning) => noticeLine("warning", warning));
  for (const [code, count] of counts) {
    if (count > SHOWN_OF_EACH_KIND) {
      lines.push(`warning: ${count - SHOWN_OF_EACH_KIND} more like this; see --format json [${code}]`);
    }
  }
  return lines;
}

/** The few of each code that are worth a line, and how many there are of each in all. */
export function firstOfEachKind<Notice extends Warning>(
  notices: readonly Notice[],
): { shown: Notice[]; counts: Map<string, number> } {
  const counts = new Map<string, number>();
  const shown: Notice[] = [];
  for (const notice of notices) {
    const count = (counts.get(notice.code) ?? 0) + 1;
    counts.set(notice.code, count);
    if (count <= SHOWN_OF_EACH_KIND) shown.push(notice);
  }
  return { shown, counts };
}

export function noticeLine(severity: string, notice: Warning): string {
  return `${severity}: ${placeOf(notice)}${notice.message} [${notice.code}]`;
}

function placeOf({ file, offset }: Warning): string {
  if (file === undefined) return "";
  return offset === undefined ? `${file}: ` : `${file}, offset ${offset}: `;
}
