import { listZip, type ZipEntry } from "../../archive/containers/zip.js";
import { nameOf } from "../../archive/record.js";
import type { Findings } from "../findings.js";
import { checkBlockIndex } from "./block-index.js";
import type { IndexTargets } from "./index-targets.js";
import { UnreadableEntry } from "./lines.js";
import { checkIndex, checkPages } from "./lists.js";
import { checkManifest, checkManifestDigest } from "./manifest.js";

export interface Wacz {
  path: string;
  entries: ReadonlyMap<string, ZipEntry>;
  targets: IndexTargets;
  findings: Findings;
  signal: AbortSignal;
}

interface Part {
  name: RegExp;
  check(wacz: Wacz, entry: ZipEntry): Promise<void>;
  /** What to call it, if a WACZ must have one. */
  required?: string;
}

const INDEX = /^indexes\/.*\.cdxj?(\.gz)?$/;

const PARTS: Part[] = [
  { name: /^datapackage\.json$/, check: checkManifest, required: "datapackage.json" },
  { name: /^datapackage-digest\.json$/, check: checkManifestDigest },
  { name: INDEX, check: checkIndex, required: "index" },
  { name: /^indexes\/.*\.idx$/, check: checkBlockIndex },
  { name: /^pages\/pages\.jsonl$/, check: checkPages, required: "pages/pages.jsonl" },
  { name: /^pages\/(?!pages\.).*\.jsonl$/, check: checkPages },
];

/** Checks all that a WACZ holds beside its WARCs, whose records are the `targets`. */
export async function checkWacz(
  path: string,
  targets: IndexTargets,
  findings: Findings,
  signal: AbortSignal,
): Promise<void> {
  const entries = new Map((await listZip(path))?.map((entry) => [entry.entry, entry]));
  const wacz = { path, entries, targets, findings, signal };
  for (const part of PARTS) await checkPart(wacz, part);
  if ([...entries.keys()].some((name) => INDEX.test(name))) targets.reportUnindexed(findings);
  for (const entry of entries.values()) {
    if (entry.zippedSize === null || !/^archive\/|^indexes\/.*\.gz$/.test(entry.entry)) continue;
    const message = "The ZIP compresses this file, so viewers cannot read parts of it.";
    findings.add("warning", "compressed-entry", message, { file: nameOf(entry) });
  }
}

async function checkPart(wacz: Wacz, part: Part): Promise<void> {
  const { findings } = wacz;
  const entries = [...wacz.entries.values()].filter(({ entry }) => part.name.test(entry));
  if (part.required && entries.length === 0) {
    findings.add("error", "missing-file", `The package has no ${part.required}.`, { file: wacz.path });
  }
  for (const entry of entries) {
    try {
      await part.check(wacz, entry);
    } catch (error) {
      if (!(error instanceof UnreadableEntry)) throw error;
      findings.add("error", "unreadable-file", `This file cannot be read: ${error.message}.`, { file: nameOf(entry) });
    }
  }
}
