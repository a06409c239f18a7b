/** The `name: value` lines of a warcinfo or metadata block, with the names in lower case. */
export function blockFields(block: Buffer): [name: string, value: string][] {
  return block
    .toString()
    .replace(/\r?\n[ \t]/g, " ")
    .split("\n")
    .flatMap((line): [string, string][] => {
      const colon = line.indexOf(":");
      return colon > 0 ? [[line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim()]] : [];
    });
}
