/** "1 page", "2,500 pages". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** Text as one word for a POSIX shell. */
export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** A command as it would be typed, with quotes only where they are needed. */
export function commandLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w+,./:=-]+$/.test(word) ? word : shellQuoted(word))).join(" ");
}
