/** Warnings which mean that bytes of an input were lost or could not be read. */
const DAMAGE_CODES = new Set([
  "truncated-record",
  "wrong-length",
  "unreadable-bytes",
  "corrupt-compression",
  "damaged-zip",
  "unreadable-file",
]);

/** Whether a warning tells of damage, which `--strict` refuses, or of an oddity that loses nothing. */
export function isDamage(code: string): boolean {
  return DAMAGE_CODES.has(code);
}
