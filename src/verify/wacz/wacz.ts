// Checks all that a WACZ holds beside its WARCs: manifest.ts its datapackage.json, and indexes.ts its indexes and page
// lists, which must point to the records in indexable-records.ts.
import { isInnerPackage, listZip, localName, type ZipEntry } from "../../archive/containers/zip.js";
import { sourceName } from "../../archive/record.js";
import { Arena } from "../arena.js";
import type { Findings } from "../findings.js";
import { UnreadableEntry, type Wacz } from "./entries.js";
import { IndexableRecords } from "./indexable-records.js";
import { checkBlockIndex, checkIndex, checkPageList } from "./indexes.js";
import { checkManifest, checkManifestDigest } from "./manifest.js";

/** How to check the ZIP entries that have a certain name. */
interface EntryCheck {
  name: RegExp;
  check(wacz: Wacz, entry: ZipEntry): Promise<void>;
  /** What to call it, if a WACZ must have one. */
  required?: string;
}

const INDEX_NAME = /^indexes\/.*\.cdxj?(\.gz)?$/;

const MANIFEST_CHECKS: EntryCheck[] = [
  { name: /^datapackage\.json$/, check: checkManifest, required: "datapackage.json" },
  { name: /^datapackage-digest\.json$/, check: checkManifestDigest },
];

const ALL_CHECKS: EntryCheck[] = [
  ...MANIFEST_CHECKS,
  { name: INDEX_NAME, check: checkIndex, required: "index" },
  { name: /^indexes\/.*\.idx$/, check: checkBlockIndex },
  { name: /^pages\/pages\.jsonl$/, check: checkPageList, required: "pages/pages.jsonl" },
  { name: /^pages\/(?!pages\.).*\.jsonl$/, check: checkPageList },
];

/** `indexable` has the records of the WACZ, and of any WACZ inside it, by the name of each. */
export async function checkWacz(
  path: string,
  indexable: ReadonlyMap<string, IndexableRecords>,
  findings: Findings,
  signal: AbortSignal,
): Promise<void> {
  const all = (await listZip(path)) ?? [];
  const inner = all.filter(isInnerPackage);
  for (const within of [undefined, ...inner]) {
    const name = within ? sourceName(within) : path;
    const entries = new Map(all.filter((entry) => entry.within === within).map((entry) => [localName(entry), entry]));
    // A WACZ of WACZs has only a manifest of its own.
    const checks = within || inner.length === 0 ? ALL_CHECKS : MANIFEST_CHECKS;
    await checkPackage(
      { name, entries, indexable: indexable.get(name) ?? new IndexableRecords(new Arena()), findings, signal },
      checks,
    );
  }
}

async function checkPackage(wacz: Wacz, checks: readonly EntryCheck[]): Promise<void> {
  const { entries, indexable, findings, signal } = wacz;
  for (const entryCheck of checks) await checkEntries(wacz, entryCheck);
  if ([...entries.keys()].some((name) => INDEX_NAME.test(name))) await indexable.reportUnindexed(findings, signal);
  for (const [name, entry] of entries) {
    if (entry.zippedSize === null || !/^archive\/|^indexes\/.*\.gz$/.test(name)) continue;
    const message = "The ZIP compresses this file, so viewers cannot read parts of it.";
    findings.add("warning", "compressed-entry", message, { file: sourceName(entry) });
  }
}

async function checkEntries(wacz: Wacz, entryCheck: EntryCheck): Promise<void> {
  const { findings } = wacz;
  const entries = [...wacz.entries].flatMap(([name, entry]) => (entryCheck.name.test(name) ? entry : []));
  if (entryCheck.required && entries.length === 0) {
    findings.add("error", "missing-file", `The package has no ${entryCheck.required}.`, { file: wacz.name });
  }
  for (const entry of entries) {
    try {
      await entryCheck.check(wacz, entry);
    } catch (error) {
      if (!(error instanceof UnreadableEntry)) throw error;
      findings.add("error", "unreadable-file", `This file cannot be read: ${error.message}.`, {
        file: sourceName(entry),
      });
    }
  }
}
