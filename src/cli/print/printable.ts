/** Control characters, which a terminal would obey, and those that reorder the text around them. */
const ACTIVE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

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
