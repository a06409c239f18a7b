// A key is a record id or a digest. Keys are a third of what a crawl holds, so the usual kinds are stored in base 64:
// a `urn:uuid:…` of 45 characters takes 22. Any other key is stored as it is, after a space.

const PACKABLE = /^(?:urn:uuid:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|sha1:[\da-f]{40}|sha256:[\da-f]{64})$/;
const [HYPHEN, NINE] = [0x2d, 0x39];

const binary = Buffer.alloc(32);

/** Equal for equal keys, and for no others. */
export function packKey(key: string): string {
  if (!PACKABLE.test(key)) return ` ${key}`;
  let length = 0;
  for (let at = key.lastIndexOf(":", 8) + 1; at < key.length; at += 2) {
    if (key.charCodeAt(at) === HYPHEN) at++;
    binary[length++] = (digitAt(key, at) << 4) | digitAt(key, at + 1);
  }
  return binary.toString("base64url", 0, length);
}

function digitAt(hex: string, at: number): number {
  const code = hex.charCodeAt(at);
  return (code & 0xf) + (code > NINE ? 9 : 0);
}

/** A UUID, a SHA-1 and a SHA-256 are told apart by their length. */
export function unpackKey(packed: string): string {
  if (packed === "" || packed.startsWith(" ")) return packed.slice(1);
  const hex = binary.toString("hex", 0, binary.write(packed, "base64url"));
  if (hex.length > 32) return `sha${hex.length === 40 ? 1 : 256}:${hex}`;
  return `urn:uuid:${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}
