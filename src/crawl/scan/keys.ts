// Record ids and digests are a third of what a crawl holds, so the usual kinds are stored in base 64.

const UUID = /^urn:uuid:([\da-f]{8})-([\da-f]{4})-([\da-f]{4})-([\da-f]{4})-([\da-f]{12})$/;
const DIGEST = /^sha(?:1:([\da-f]{40})|256:([\da-f]{64}))$/;

/** Equal for equal keys, and for no others. */
export function packKey(key: string): string {
  const hex = (UUID.exec(key) ?? DIGEST.exec(key))?.slice(1).join("");
  return hex === undefined ? ` ${key}` : Buffer.from(hex, "hex").toString("base64url");
}

/** The three kinds differ in length. */
export function unpackKey(packed: string): string {
  if (packed === "" || packed.startsWith(" ")) return packed.slice(1);
  const hex = Buffer.from(packed, "base64url").toString("hex");
  if (hex.length > 32) return `sha${hex.length === 40 ? 1 : 256}:${hex}`;
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "urn:uuid:$1-$2-$3-$4-");
}
