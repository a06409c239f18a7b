// Text for a terminal: lines that are safe to show, and warnings in that form.
import { countIn } from "../../run/collections.js";
import type { Warning } from "../../run/run.js";

/** Control characters, which a terminal would obey, and those that reorder the text around them. */
const ACTIVE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

const SHOWN_OF_EACH_KIND = 10;

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line that a terminal only shows, whatever a crawl put into it. */
export function printable(text: string): string {
  return text.replace(ACTIVE, escape);
}

/** The same for text that has line breaks of its own. The escapes are JSON's, so JSON stays valid. */
export function printableLines(text: string): string {
  return text.replace(ACTIVE, (character) => (character === "\n" ? character : escape(character)));
}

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
  return { shown: notices.filter(({ code }) => countIn(counts, code) <= SHOWN_OF_EACH_KIND), counts };
}

export function noticeLine(severity: string, notice: Warning): string {
  return `${severity}: ${placeOf(notice)}${notice.message} [${notice.code}]`;
}

function placeOf({ file, offset }: Warning): string {
  if (file === undefined) return "";
  return offset === undefined ? `${file}: ` : `${file}, offset ${offset}: `;
}
