import { isInnerPackage, listZip, localName, type ZipEntry } from "../../archive/containers/zip.js";
import { nameOf } from "../../archive/record.js";
import type { Findings } from "../findings.js";
import { Tables } from "../tables.js";
import { checkBlockIndex } from "./block-index.js";
import { IndexTargets } from "./index-targets.js";
import { UnreadableEntry } from "./lines.js";
import { checkIndex, checkPages } from "./lists.js";
import { checkManifest, checkManifestDigest } from "./manifest.js";

export interface Wacz {
  /** As findings name it. */
  name: string;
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

const MANIFESTS: Part[] = [
  { name: /^datapackage\.json$/, check: checkManifest, required: "datapackage.json" },
  { name: /^datapackage-digest\.json$/, check: checkManifestDigest },
];

const PARTS: Part[] = [
  ...MANIFESTS,
  { name: INDEX, check: checkIndex, required: "index" },
  { name: /^indexes\/.*\.idx$/, check: checkBlockIndex },
  { name: /^pages\/pages\.jsonl$/, check: checkPages, required: "pages/pages.jsonl" },
  { name: /^pages\/(?!pages\.).*\.jsonl$/, check: checkPages },
];

/** Checks all that a WACZ holds beside its WARCs, whose records `targets` has under the name of each package. */
export async function checkWacz(
  path: string,
  targets: ReadonlyMap<string, IndexTargets>,
  findings: Findings,
  signal: AbortSignal,
): Promise<void> {
  const all = (await listZip(path)) ?? [];
  const inner = all.filter(isInnerPackage);
  for (const within of [undefined, ...inner]) {
    const name = within ? nameOf(within) : path;
    const entries = new Map(all.filter((entry) => entry.within === within).map((entry) => [localName(entry), entry]));
    // A WACZ of WACZs has only a manifest of its own.
    const parts = within || inner.length === 0 ? PARTS : MANIFESTS;
    await checkPackage(
      { name, entries, targets: targets.get(name) ?? new IndexTargets(new Tables()), findings, signal },
      parts,
    );
  }
}

async function checkPackage(wacz: Wacz, parts: readonly Part[]): Promise<void> {
  const { entries, targets, findings, signal } = wacz;
  for (const part of parts) await checkPart(wacz, part);
  if ([...entries.keys()].some((name) => INDEX.test(name))) await targets.reportUnindexed(findings, signal);
  for (const [name, entry] of entries) {
    if (entry.zippedSize === null || !/^archive\/|^indexes\/.*\.gz$/.test(name)) continue;
    const message = "The ZIP compresses this file, so viewers cannot read parts of it.";
    findings.add("warning", "compressed-entry", message, { file: nameOf(entry) });
  }
}

async function checkPart(wacz: Wacz, part: Part): Promise<void> {
  const { findings } = wacz;
  const entries = [...wacz.entries].flatMap(([name, entry]) => (part.name.test(name) ? entry : []));
  if (part.required && entries.length === 0) {
    findings.add("error", "missing-file", `The package has no ${part.required}.`, { file: wacz.name });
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
