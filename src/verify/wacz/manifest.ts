// Checks datapackage.json, and the datapackage-digest.json that has its hash.
import { createHash } from "node:crypto";
import { z } from "zod";
import { readZipEntry, type ZipEntry } from "../../archive/containers/zip.js";
import { algorithmOf, normaliseDigest } from "../../archive/digest.js";
import { sourceName } from "../../archive/record.js";
import { parseJson, textOf, UnreadableEntry, type Wacz } from "./entries.js";

const STATS = z.object({ hash: z.string(), bytes: z.number().optional() });

/** The first WACZ files gave the algorithm apart, and the rest under `stats`. */
const RESOURCE = z.union([
  STATS.extend({ path: z.string() }),
  z
    .object({ path: z.string(), hashing: z.string(), stats: STATS })
    .transform(({ path, hashing, stats }) => ({ path, hash: `${hashing}:${stats.hash}`, bytes: stats.bytes })),
]);

const MANIFEST = z.object({ resources: z.array(RESOURCE) });

const MANIFEST_NAME = "datapackage.json";
const MANIFEST_DIGEST_NAME = "datapackage-digest.json";

/** Every file that datapackage.json lists has its size and hash, and it lists them all. */
export async function checkManifest(wacz: Wacz, entry: ZipEntry): Promise<void> {
  const manifest = MANIFEST.safeParse(parseJson(await textOf(entry))).data;
  if (!manifest) throw new UnreadableEntry("it is no JSON list of resources with a path and a hash each");
  const unlisted = new Map(wacz.entries);
  for (const resource of manifest.resources) {
    // A file is hashed once, or a small manifest that lists it a million times would take for ever.
    if (unlisted.delete(resource.path) || !wacz.entries.has(resource.path)) await checkResource(wacz, resource);
  }
  for (const [name, other] of unlisted) {
    if (name === MANIFEST_NAME || name === MANIFEST_DIGEST_NAME) continue;
    wacz.findings.add("warning", "unlisted-file", `${MANIFEST_NAME} does not list this file.`, {
      file: sourceName(other),
    });
  }
}

export async function checkManifestDigest(wacz: Wacz, entry: ZipEntry): Promise<void> {
  const resource = RESOURCE.safeParse(parseJson(await textOf(entry))).data;
  if (!resource) throw new UnreadableEntry("it gives no path and hash in JSON");
  await checkResource(wacz, resource);
}

async function checkResource(wacz: Wacz, { path, hash, bytes }: z.infer<typeof RESOURCE>): Promise<void> {
  const { findings, signal } = wacz;
  const entry = wacz.entries.get(path);
  const where = { file: sourceName({ path: wacz.name, entry: path }) };
  const algorithm = algorithmOf(hash);
  if (!entry) {
    findings.add("error", "missing-file", "The package lists this file, but does not hold it.", where);
  } else if (bytes !== undefined && bytes !== entry.size) {
    findings.add(
      "error",
      "wrong-file-hash",
      `The package lists ${bytes} bytes, but the file has ${entry.size}.`,
      where,
    );
  } else if (!algorithm) {
    findings.add("warning", "unknown-digest", "The file's hash uses an algorithm that cannot be checked.", where);
  } else {
    const actual = createHash(algorithm);
    for await (const piece of readZipEntry(entry)) {
      signal.throwIfAborted();
      actual.update(piece);
    }
    if (`${algorithm}:${actual.digest("hex")}` === normaliseDigest(hash)) return;
    findings.add("error", "wrong-file-hash", "The file does not match the hash that the package lists.", where);
  }
}
