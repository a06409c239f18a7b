import { hash } from "node:crypto";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** The algorithms that can be checked, and the bytes in a digest of each. */
const DIGEST_BYTES = new Map([
  ["md5", 16],
  ["sha1", 20],
  ["sha224", 28],
  ["sha256", 32],
  ["sha384", 48],
  ["sha512", 64],
]);

const EMPTY_DIGESTS = new Set([...DIGEST_BYTES.keys()].map((algorithm) => `${algorithm}:${hash(algorithm, "")}`));

/** A record's digest is asked about several times in a row. */
let lastNormalised = { text: ":", normalised: ":" };

/** One spelling for a labelled digest in any case and in base 16, 32 or 64: `sha256:` and lower-case hex. */
export function normaliseDigest(text: string): string {
  if (text !== lastNormalised.text) lastNormalised = { text, normalised: normaliseUncached(text) };
  return lastNormalised.normalised;
}

/** The name by which node:crypto knows a digest's algorithm, or undefined for one that cannot be checked. */
export function algorithmOf(digest: string): string | undefined {
  const [label] = normaliseDigest(digest).split(":", 1);
  return DIGEST_BYTES.has(label) ? label : undefined;
}

/** Whether it is the digest of no bytes, which countless unrelated records share. */
export function isEmptyDigest(digest: string): boolean {
  return EMPTY_DIGESTS.has(normaliseDigest(digest));
}

/** A SHA-1 digest as WARC files usually spell it: `sha1:` and base 32. */
export function labelSha1(digest: Buffer): string {
  const bits = BigInt(`0x${digest.toString("hex")}`)
    .toString(32)
    .padStart(32, "0");
  return `sha1:${bits.replace(/./g, (digit) => BASE32[parseInt(digit, 32)])}`;
}

function normaliseUncached(text: string): string {
  const colon = text.indexOf(":");
  const label = text.slice(0, Math.max(colon, 0)).trim().toLowerCase().replace("-", "");
  const value = text.slice(colon + 1).trim();
  const size = DIGEST_BYTES.get(label);
  return `${label}:${size === undefined ? value : toHex(value, size)}`;
}

/** The length tells the base: a SHA-1 has 40 digits in base 16, 32 in base 32, and 27 in base 64. */
function toHex(value: string, size: number): string {
  const digits = value.replace(/={1,6}$/, "");
  if (digits.length === 2 * size) return digits.toLowerCase();
  if (digits.length === Math.ceil((8 * size) / 6)) return Buffer.from(digits, "base64").toString("hex");
  if (digits.length === Math.ceil((8 * size) / 5) && /^[a-z2-7]+$/i.test(digits)) return base32ToHex(digits, size);
  return value;
}

function base32ToHex(digits: string, size: number): string {
  const bytes = Buffer.allocUnsafe(size);
  let [pending, bits, length] = [0, 0, 0];
  for (let at = 0; at < digits.length; at++) {
    // Letters count from 0 in either case, and the figures 2 to 7 follow them.
    const code = digits.charCodeAt(at);
    pending = (pending << 5) | (code > 0x40 ? (code & 0x1f) - 1 : code - 0x18);
    bits += 5;
    if (bits >= 8) bytes[length++] = pending >>> (bits -= 8);
  }
  return bytes.toString("hex");
}
