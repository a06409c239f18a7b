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
