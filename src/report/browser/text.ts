// How numbers and addresses are written on the page, and how its text is searched.
import { counted } from "../../run/wording.js";

export function count(value: number): string {
  return value.toLocaleString("en");
}

export function percent(fraction: number, digits = 0): string {
  return `${(100 * fraction).toFixed(digits)}%`;
}

/** "+12 −3". */
export function difference(added: number, removed: number): string {
  return [added > 0 && `+${count(added)}`, removed > 0 && `−${count(removed)}`].filter(Boolean).join(" ") || "Same";
}

export function filesText(files: readonly string[]): string {
  return files.length > 2 ? `${files[0]} and ${counted(files.length - 1, "other file")}` : files.join(" and ");
}

/**
 * With escaped letters of other alphabets shown as letters, as a browser's address bar does. Nothing invisible is
 * decoded.
 */
export function readable(address: string): string {
  return address.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    const text = new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (byte) => parseInt(byte, 16)));
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) && !/\p{DI}/u.test(text) ? text : escapes;
  });
}

/** A test of whether some texts have all the query's words between them, in any case. */
export function searchFor(query: string): (...texts: string[]) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  return (...texts) => {
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
}
