// `--metadata`: how a person describes the archives of a run, for the repository that will hold them.
import type { Crawl } from "../crawl/crawl.js";
import { UsageError } from "../run/errors.js";
import { didYouMean, normalisedKey } from "../run/misspellings.js";
import type { Warn } from "../run/run.js";
import { addressOf } from "../url/address.js";
import { urlIn } from "./cells.js";
import { forSeed } from "./entries.js";
import { isObject, readSettings, type Settings } from "./settings.js";
import { quoted } from "./text.js";

export const METADATA_FIELDS = ["title", "description", "creator", "rights", "collection", "identifier"] as const;

export type MetadataField = (typeof METADATA_FIELDS)[number];

/** A site's field that is there and undefined is empty on purpose, and hides the value for the whole run. */
export type Metadata = { [Field in MetadataField]?: string | undefined };

export interface MetadataFile {
  readonly path: string;
  readonly common: Metadata;
  /** By the address of the seed. */
  readonly bySeed: ReadonlyMap<string, Metadata>;
}

const NAMES = new Map<string, MetadataField>(METADATA_FIELDS.map((name) => [name, name]));

export async function readMetadata(path: string): Promise<MetadataFile> {
  const entries = Object.entries(await readSettings(path, '{ "title": "Department of Chemistry" }'));
  const bySeed = new Map<string, Metadata>();
  for (const [, sites] of entries.filter(([key]) => normalisedKey(key) === "sites")) {
    if (sites !== null && !isObject(sites)) {
      throw new UsageError(`${path}: "sites" takes an object with a seed's URL for each key.`);
    }
    for (const [seed, fields] of Object.entries(sites ?? {})) {
      const [url, where] = [urlIn(seed.trim()), `${path}, site ${quoted(seed)}`];
      if (url === undefined) throw new UsageError(`${where}: that is not a URL. Name each site by its seed.`);
      if (!isObject(fields)) throw new UsageError(`${where}: give an object, such as { "title": "Chemistry" }.`);
      if (bySeed.has(addressOf(url))) throw new UsageError(`${where}: this seed is there twice. Keep one.`);
      bySeed.set(addressOf(url), metadataIn(fields, where));
    }
  }
  return {
    path,
    common: metadataIn(Object.fromEntries(entries.filter(([key]) => normalisedKey(key) !== "sites")), path),
    bySeed,
  };
}

function metadataIn(settings: Settings, where: string): Metadata {
  const metadata: Metadata = {};
  for (const [key, value] of Object.entries(settings)) {
    const name = NAMES.get(normalisedKey(key));
    if (name === undefined) {
      const hint = didYouMean(key, new Map([...NAMES, ["sites", "sites"]])) || ` Use ${METADATA_FIELDS.join(", ")}.`;
      throw new UsageError(`${where}: ${quoted(key)} is no field of the metadata.${hint}`);
    }
    if (name in metadata) throw new UsageError(`${where}: ${quoted(key)} gives the ${name} a second time. Keep one.`);
    // JSON rounds a long number and drops the last 0 of 2024.10, so an identifier is safe only as a short, whole one.
    if (value !== null && typeof value !== "string" && !Number.isSafeInteger(value)) {
      throw new UsageError(`${where}: ${quoted(key)} takes one text, in quotes.`);
    }
    metadata[name] = String((value as string | number | null) ?? "").trim() || undefined;
  }
  return metadata;
}

/** What the file says of one seed alone. */
export function siteMetadata(file: MetadataFile | undefined, seedUrl: string, crawl: Crawl): Metadata {
  return (file && forSeed(file.bySeed, seedUrl, crawl)) ?? {};
}

/** The description of an archive. One of several sites has only what holds for the whole run. */
export function metadataFor(file: MetadataFile | undefined, seedUrls: readonly string[], crawl: Crawl): Metadata {
  return { ...file?.common, ...(seedUrls.length === 1 && siteMetadata(file, seedUrls[0], crawl)) };
}

/** The fields that have a value, in the usual order. */
export function fieldsOf(metadata: Metadata): [name: MetadataField, value: string][] {
  return METADATA_FIELDS.flatMap((name) => (metadata[name] === undefined ? [] : [[name, metadata[name]]]));
}

export function warnOfUnusedMetadata(
  file: MetadataFile | undefined,
  seedUrls: readonly string[],
  crawl: Crawl,
  warn: Warn,
): void {
  if (!file) return;
  const used = new Set(seedUrls.map((url) => siteMetadata(file, url, crawl)));
  for (const [seed, metadata] of file.bySeed) {
    if (used.has(metadata)) continue;
    const message = `The metadata for ${seed} is in no archive, since that is not a seed of this run.`;
    warn({ code: "unused-metadata", message, file: file.path });
  }
}
