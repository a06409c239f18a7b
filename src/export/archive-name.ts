import { createHash } from "node:crypto";
import { addressOf } from "../url/address.js";
import { MAX_NAME_LENGTH } from "./limits.js";

/** Windows takes such a name for a device, whatever follows the dot. */
const DEVICE = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)\.)/;

/**
 * The name of a seed's archive, less its extension: host and path for people, then a hash that tells apart what the
 * safe letters cannot. It depends on this seed alone, so separate runs can fill one folder.
 */
export function archiveName(seedUrl: string): string {
  const address = addressOf(seedUrl);
  const readable = address
    .toLowerCase()
    .slice(0, MAX_NAME_LENGTH)
    .replace(/[^a-z\d.]+|\.{2,}/g, "-")
    .replace(/^[.-]+|[.-]+$/g, "")
    .replace(DEVICE, "_");
  return `${readable || "site"}-${createHash("sha256").update(address).digest("hex").slice(0, 12)}`;
}
