// The archives that `remove` writes, each with a warcinfo that tells of the removal and names nothing removed.
import { basename, join } from "node:path";
import {
  CAPTURED_FROM,
  CAPTURED_UNTIL,
  MISSING_ORIGINALS,
  ORIGINAL_ONLY,
  OVERRIDDEN_OUT,
  REMOVED_ASSETS,
  REMOVED_COPIES,
  REMOVED_RECORDS,
  WITHOUT_CREDENTIALS,
} from "../archive/warcinfo.js";
import { lacksOriginal, NONE } from "../crawl/crawl.js";
import type { Archive } from "../export/archives.js";
import { PAYLOAD_FOLDER } from "../export/bag.js";
import { extensionOf, type Destination } from "../export/destination.js";
import { factsOf } from "../export/facts.js";
import { describedInfo, portableName, type Info } from "../export/provenance.js";
import { isSourceInfo, type SelectOptions } from "../export/select/selection.js";
import { fieldsOf, METADATA_FIELDS, metadataFor, type Metadata, type MetadataFile } from "../labels/metadata.js";
import { countWhere, groupBy } from "../run/collections.js";
import { carriedPackager, type Package } from "./package.js";
import type { Removal } from "./removal.js";

/** Where the rest of some inputs goes. */
export interface Target {
  readonly inputs: readonly string[];
  readonly path: string;
  readonly bag: string | undefined;
}

/** All that the archives are made from. */
export interface Subtraction extends Pick<SelectOptions, "sourceInfo" | "credentials"> {
  readonly removal: Removal;
  readonly packages: ReadonlyMap<string, Package>;
  readonly metadata: MetadataFile | undefined;
  /** The SHA-256 of each input, by its path. */
  readonly hashes: ReadonlyMap<string, string>;
  /** How many removed files something that stays uses. */
  readonly brokenAssets: number;
}

const DESCRIPTION = "An archive from which some records were removed. The others follow unchanged.";
const ARCHIVE_ENDING = /(?:\.(?:w?arc(?:\.gz|\.zstd?)?|wacz)(?:\.open)?)?$/i;

/** A folder gets a file for each input, with its name and, if we write that, its format. */
export function targetsOf(files: readonly string[], { path, isFolder, bag }: Destination): Target[] {
  if (!isFolder) return [{ inputs: files, path, bag: undefined }];
  return files.map((file) => {
    const stem = basename(file).replace(ARCHIVE_ENDING, "");
    const name = extensionOf(file) ? basename(file) : `${stem}.warc.gz`;
    const folder = bag ? join(path, stem) : undefined;
    return { inputs: [file], path: join(folder ? join(folder, PAYLOAD_FOLDER) : path, name), bag: folder };
  });
}

/** Why a record is in no output, or undefined if it is. */
export function omissionOf(
  record: number,
  { removal, sourceInfo, credentials }: Subtraction,
): "removed" | "credentials" | "source-info" | undefined {
  if (removal.takedown.causeOf(record)) return "removed";
  if (credentials === false && removal.crawl.records.holdsCredentials(record)) return "credentials";
  return sourceInfo === false && isSourceInfo(removal.crawl, record) ? "source-info" : undefined;
}

export function subtractedArchives(targets: readonly Target[], subtraction: Subtraction): Archive[] {
  const { records, sources } = subtraction.removal.crawl;
  const byInput = groupBy(new Uint32Array(records.count).keys(), (record) => sources[records.source(record)].path);
  return targets.map((target) =>
    archiveFor(
      target,
      target.inputs.flatMap((input) => byInput.get(input) ?? []),
      subtraction,
    ),
  );
}

/** `all` are the records of its inputs. */
function archiveFor({ inputs, path, bag }: Target, all: readonly number[], subtraction: Subtraction): Archive {
  const { removal, packages, hashes } = subtraction;
  const { crawl, takedown } = removal;
  const records = Uint32Array.from(all.filter((record) => !omissionOf(record, subtraction)));
  const own = inputs.flatMap((input) => packages.get(input) ?? []);
  const earlier = own.flatMap(({ statement }) => statement).filter(([, value]) => !removal.isNamedIn(value));
  const valuesOf = (name: string): string[] => earlier.flatMap(([each, value]) => (each === name ? value : []));
  const carried = (name: string): Info => [...new Set(valuesOf(name))].map((value) => [name, value]);
  // `verify` holds the archive against the first crawl too, so these count what earlier runs left out as well.
  const total = (name: string, count: number): Info => {
    const sum = valuesOf(name).reduce((sum, value) => sum + Number(value), count);
    return sum > 0 ? [[name, String(sum)]] : [];
  };

  const seeds = [...new Set(valuesOf("seed"))];
  const inherited: Metadata = inputs.length === 1 ? metadataIn(earlier) : {};
  const given = metadataFor(subtraction.metadata, seeds, crawl);
  const metadata = { ...inherited, ...given };
  const removed = all.filter((record) => takedown.causeOf(record));
  const urls = new Set(removed.map((record) => crawl.records.address(record)));
  urls.delete(NONE);
  const info: Info = [
    ...describedInfo(DESCRIPTION, metadata),
    ...inputs.flatMap((input): Info => [
      ["source", portableName({ path: input, entry: null })],
      ["source-sha256", hashes.get(input) ?? ""],
    ]),
    [REMOVED_RECORDS, String(removed.length)],
    ["removed-urls", String(urls.size)],
    ...total(
      REMOVED_COPIES,
      countWhere(removed, (record) => ["copy", "revisit"].includes(takedown.causeOf(record)?.reason ?? "")),
    ),
    ...total(REMOVED_ASSETS, subtraction.brokenAssets),
    ...total(OVERRIDDEN_OUT, 0),
    ...total(
      WITHOUT_CREDENTIALS,
      countWhere(all, (record) => omissionOf(record, subtraction) === "credentials"),
    ),
    ["pages-only", String(valuesOf("pages-only").includes("true"))],
    ["source-info", String(subtraction.sourceInfo !== false && !valuesOf("source-info").includes("false"))],
    ...["seed", "without-site", CAPTURED_FROM, CAPTURED_UNTIL, ORIGINAL_ONLY].flatMap(carried),
    [MISSING_ORIGINALS, String(countWhere(records, (record) => lacksOriginal(crawl, record)))],
  ];
  const packager = carriedPackager(removal, own, records, {
    fallback: Object.fromEntries(fieldsOf(inherited)),
    description: given,
  });
  return {
    path,
    crawl: factsOf(crawl),
    seeds,
    records,
    info,
    packager,
    ...(bag !== undefined && { bag: { path: bag, seeds, metadata, files: new Map() } }),
  };
}

/** What a person said of an archive, without what we say of any. */
function metadataIn(info: Info): Metadata {
  const isOurs = (value: string): boolean => value.endsWith("follow unchanged.");
  return Object.fromEntries(
    info.filter(([name, value]) => METADATA_FIELDS.some((field) => field === name) && !isOurs(value)),
  );
}
