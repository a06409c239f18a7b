// Checks BagIt bags by RFC 8493, whoever made them. Nothing outside a bag is read, and nothing is fetched.
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { decodeBuffer } from "encoding-sniffer";
import { algorithmOf } from "../archive/digest.js";
import { readError } from "../archive/file-errors.js";
import { hashFile } from "../archive/fixity.js";
import type { Run } from "../run/run.js";
import { counted } from "../run/wording.js";
import type { Findings } from "./findings.js";

/** A longer manifest or other tag file is reported as unreadable. */
const MAX_TAG_FILE_BYTES = 64 << 20;

const DECLARATION = "bagit.txt";
const MANIFEST = /^(tag)?manifest-(\w+)\.txt$/;
const DECLARATION_TEXT = /^BagIt-Version: \d+\.\d+(?:\r\n?|\n)Tag-File-Character-Encoding: (\S+)\s*$/;
/** A checksum and a path. md5sum may put a star before the path. */
const MANIFEST_LINE = /^([\da-f]+)[ \t]+\*?(.+)$/i;

interface Bag {
  path: string;
  /** The size of every file, by its path in the bag. */
  files: ReadonlyMap<string, number>;
  fail: (code: string, message: string, name: string) => void;
}

/** The bags among some folders, and below them. One that has lost its bagit.txt is still known by its manifest. */
export async function findBags(paths: readonly string[], seen = new Set<string>()): Promise<string[]> {
  const bags: string[] = [];
  for (const path of paths) {
    // What cannot be listed is a file, or is reported when the archives are looked for.
    const names = await readdir(path).catch(() => undefined);
    if (!names) continue;
    // A symbolic link can lead back to a folder above it.
    const real = await realpath(path);
    if (seen.has(real)) continue;
    seen.add(real);
    const isBag = names.includes(DECLARATION) || (names.includes("data") && names.some((name) => MANIFEST.test(name)));
    const below = names.filter((name) => !name.startsWith(".")).map((name) => join(path, name));
    bags.push(...(isBag ? [path] : await findBags(below.sort(), seen)));
  }
  return bags;
}

/** A bag is valid if its manifests list all its payload, and every listed file is there with its checksum. */
export async function checkBag(path: string, findings: Findings, { signal }: Run): Promise<void> {
  const fail: Bag["fail"] = (code, message, name) => findings.add("error", code, message, { file: join(path, name) });
  const bag: Bag = { path, files: await filesIn(path), fail };
  const encoding = await declaredEncoding(bag);
  const payload = [...bag.files.keys()].filter((name) => name.startsWith("data/"));
  let isPayloadChecked = false;

  for (const manifest of bag.files.keys()) {
    const match = MANIFEST.exec(manifest);
    if (!match) continue;
    const [isTagManifest, algorithm] = [match[1] === "tag", algorithmOf(`${match[2]}:`)];
    if (!algorithm) {
      const message = "The manifest uses an algorithm that cannot be checked.";
      findings.add("warning", "unknown-digest", message, { file: join(path, manifest) });
      continue;
    }
    const listed = checksumsIn(bag, manifest, await textOf(bag, manifest, encoding));
    for (const [name, checksum] of listed) {
      if (!bag.files.has(name))
        fail("missing-file", `${manifest} lists this file, but the bag does not hold it.`, name);
      else if ((await hashFile(join(path, name), algorithm, signal)) !== checksum)
        fail("wrong-file-hash", `The file does not match its checksum in ${manifest}.`, name);
    }
    if (isTagManifest) continue;
    isPayloadChecked = true;
    for (const name of payload)
      if (!listed.has(name)) fail("unlisted-file", `${manifest} does not list this file.`, name);
  }
  if (!isPayloadChecked) fail("bad-bag", "The bag has no manifest of its payload that can be checked.", "");
  checkPayloadOxum(bag, payload, await textOf(bag, "bag-info.txt", encoding));
}

/** Symbolic links are left out: what they point to would not be copied with the bag. */
async function filesIn(bag: string, folder = "", files = new Map<string, number>()): Promise<Map<string, number>> {
  const entries = await readdir(join(bag, folder), { withFileTypes: true }).catch((error: unknown) => {
    throw readError(join(bag, folder), error);
  });
  for (const entry of entries) {
    const name = folder + entry.name;
    if (entry.isDirectory()) await filesIn(bag, `${name}/`, files);
    else if (entry.isFile()) files.set(name, (await stat(join(bag, name))).size);
  }
  return files;
}

async function declaredEncoding(bag: Bag): Promise<string> {
  if (!bag.files.has(DECLARATION)) {
    bag.fail("missing-file", "The bag has no declaration.", DECLARATION);
    return "utf-8";
  }
  try {
    return new TextDecoder(DECLARATION_TEXT.exec((await bytesOf(bag, DECLARATION)).toString())?.[1] ?? "").encoding;
  } catch {
    const message = "The declaration must be two lines: a BagIt-Version, and a known Tag-File-Character-Encoding.";
    bag.fail("bad-bag", message, DECLARATION);
    return "utf-8";
  }
}

/** The checksums by path. A path that leads out of the bag is in no list of its files, and so is missing. */
function checksumsIn({ files, fail }: Bag, manifest: string, text: string): Map<string, string> {
  const checksums = new Map<string, string>();
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const match = MANIFEST_LINE.exec(line);
    // Bags from before version 1.0 do not escape a percent sign.
    const written = posix.normalize(match?.[2] ?? "");
    const name = files.has(written) ? written : written.replace(/%(?:0[ad]|25)/gi, decodeURIComponent);
    if (!match) fail("bad-bag", `Line ${at + 1} is not a checksum and a path.`, manifest);
    else if (checksums.has(name)) fail("bad-bag", `Line ${at + 1} lists a file for the second time.`, manifest);
    else checksums.set(name, match[1].toLowerCase());
  }
  return checksums;
}

/** Payload-Oxum is the payload's bytes and files, as in `279164409832.1198`. */
function checkPayloadOxum({ files, fail }: Bag, payload: readonly string[], info: string): void {
  const stated = /^Payload-Oxum\s?:\s*(\S*)/im.exec(info)?.[1];
  const bytes = payload.reduce((sum, name) => sum + (files.get(name) ?? 0), 0);
  if (stated === undefined || stated === `${bytes}.${payload.length}`) return;
  const actual = `${counted(bytes, "byte")} in ${counted(payload.length, "file")}`;
  fail("bad-bag", `Its Payload-Oxum is ${stated.slice(0, 40)}, but the payload has ${actual}.`, "bag-info.txt");
}

/** A tag file, or "" if the bag has none of that name. */
async function textOf(bag: Bag, name: string, encoding: string): Promise<string> {
  return decodeBuffer(await bytesOf(bag, name), { transportLayerEncodingLabel: encoding });
}

async function bytesOf({ path, files, fail }: Bag, name: string): Promise<Buffer> {
  const size = files.get(name) ?? 0;
  if (size > MAX_TAG_FILE_BYTES) fail("unreadable-file", "This file cannot be read: it is too long.", name);
  if (size > MAX_TAG_FILE_BYTES || size === 0) return Buffer.alloc(0);
  return readFile(join(path, name)).catch((error: unknown) => {
    throw readError(join(path, name), error);
  });
}
