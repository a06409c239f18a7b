// The archives that `remove` writes, each with a warcinfo that tells of the removal and names nothing removed.
import { basename, join } from "node:path";
import { COMPRESSED_EXTENSION } from "../../archive/containers/compressions.js";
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
} from "../../archive/warcinfo.js";
import { lacksOriginal, NONE } from "../../crawl/crawl.js";
import type { Archive } from "../../export/archives.js";
import { PAYLOAD_FOLDER } from "../../export/bag.js";
import { archiveExtensionOf, type Destination } from "../../export/destination.js";
import { factsOf } from "../../export/facts.js";
import { describedInfo, portableName, type WarcinfoFields } from "../../export/provenance.js";
import { isSourceInfo, type SelectOptions } from "../../export/select/selection.js";
import { fieldsOf, METADATA_FIELDS, metadataFor, type Metadata, type MetadataFile } from "../../labels/metadata.js";
import { countWhere, groupBy } from "../../run/collections.js";
import type { InputMetadata } from "./inputs.js";
import type { Removal } from "./removal.js";
import { carriedPackager } from "./wacz.js";

/** A file to write, and the inputs whose remaining records it gets. */
export interface OutputFile {
  readonly inputs: readonly string[];
  readonly path: string;
  readonly bag: string | undefined;
}

/** All that the archives are made from. */
export interface OutputContext extends Pick<SelectOptions, "sourceInfo" | "credentials"> {
  readonly removal: Removal;
  readonly inputMetadata: ReadonlyMap<string, InputMetadata>;
  readonly metadata: MetadataFile | undefined;
  /** The SHA-256 of each input, by its path. */
  readonly hashes: ReadonlyMap<string, string>;
  /** How many removed files something that stays uses. */
  readonly brokenAssets: number;
}

const DESCRIPTION = "An archive from which some records were removed. The others follow unchanged.";
const ARCHIVE_ENDING = new RegExp(`(?:\\.(?:w?arc(?:${COMPRESSED_EXTENSION})?|wacz)(?:\\.open)?)?$`, "i");

/** A folder gets a file for each input, with its name. One in a format that we do not write becomes a .warc.gz. */
export function outputFilesOf(files: readonly string[], { path, isFolder, bag }: Destination): OutputFile[] {
  if (!isFolder) return [{ inputs: files, path, bag: undefined }];
  return files.map((file) => {
    const stem = basename(file).replace(ARCHIVE_ENDING, "");
    const name = archiveExtensionOf(file) ? basename(file) : `${stem}.warc.gz`;
    const folder = bag ? join(path, stem) : undefined;
    return { inputs: [file], path: join(folder ? join(folder, PAYLOAD_FOLDER) : path, name), bag: folder };
  });
}

/** Why a record is in no output, or undefined if it is. */
export function omissionOf(
  record: number,
  { removal, sourceInfo, credentials }: OutputContext,
): "removed" | "credentials" | "source-info" | undefined {
  if (removal.takedown.causeOf(record)) return "removed";
  if (credentials === false && removal.crawl.records.holdsCredentials(record)) return "credentials";
  return sourceInfo === false && isSourceInfo(removal.crawl, record) ? "source-info" : undefined;
}

export function archivesAfterRemoval(outputs: readonly OutputFile[], context: OutputContext): Archive[] {
  const { records, sources } = context.removal.crawl;
  const byInput = groupBy(new Uint32Array(records.count).keys(), (record) => sources[records.source(record)].path);
  return outputs.map((output) =>
    archiveFor(
      output,
      output.inputs.flatMap((input) => byInput.get(input) ?? []),
      context,
    ),
  );
}

function archiveFor(
  { inputs, path, bag }: OutputFile,
  inputRecords: readonly number[],
  context: OutputContext,
): Archive {
  const { removal, hashes } = context;
  const { crawl, takedown } = removal;
  const records = Uint32Array.from(inputRecords.filter((record) => !omissionOf(record, context)));
  const inputMetadata = inputs.flatMap((input) => context.inputMetadata.get(input) ?? []);
  const earlierInfo = inputMetadata
    .flatMap(({ warcinfo }) => warcinfo)
    .filter(([, value]) => !removal.isRevealedBy(value));
  const valuesOf = (name: string): string[] => earlierInfo.flatMap(([each, value]) => (each === name ? value : []));
  const carried = (name: string): WarcinfoFields => [...new Set(valuesOf(name))].map((value) => [name, value]);
  // The archive may be verified against the original crawl too, so these counts include what earlier runs left out.
  const total = (name: string, count: number): WarcinfoFields => {
    const sum = valuesOf(name).reduce((sum, value) => sum + Number(value), count);
    return sum > 0 ? [[name, String(sum)]] : [];
  };

  const seeds = [...new Set(valuesOf("seed"))];
  const inherited: Metadata = inputs.length === 1 ? metadataIn(earlierInfo) : {};
  const given = metadataFor(context.metadata, seeds, crawl);
  const metadata = { ...inherited, ...given };
  const removed = inputRecords.filter((record) => takedown.causeOf(record));
  const urls = new Set(removed.map((record) => crawl.records.address(record)));
  urls.delete(NONE);
  const info: WarcinfoFields = [
    ...describedInfo(DESCRIPTION, metadata),
    ...inputs.flatMap((input): WarcinfoFields => [
      ["source", portableName({ path: input, entry: null })],
      ["source-sha256", hashes.get(input) ?? ""],
    ]),
    [REMOVED_RECORDS, String(removed.length)],
    ["removed-urls", String(urls.size)],
    ...total(
      REMOVED_COPIES,
      countWhere(removed, (record) => ["copy", "revisit"].includes(takedown.causeOf(record)?.reason ?? "")),
    ),
    ...total(REMOVED_ASSETS, context.brokenAssets),
    ...total(OVERRIDDEN_OUT, 0),
    ...total(
      WITHOUT_CREDENTIALS,
      countWhere(inputRecords, (record) => omissionOf(record, context) === "credentials"),
    ),
    ["pages-only", String(valuesOf("pages-only").includes("true"))],
    ["source-info", String(context.sourceInfo !== false && !valuesOf("source-info").includes("false"))],
    ...["seed", "without-site", CAPTURED_FROM, CAPTURED_UNTIL, ORIGINAL_ONLY].flatMap(carried),
    [MISSING_ORIGINALS, String(countWhere(records, (record) => lacksOriginal(crawl, record)))],
  ];
  const packager = carriedPackager(removal, inputMetadata, records, {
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

/** The title, rights and so on that a person gave, without the stock description that sitecarve writes. */
function metadataIn(info: WarcinfoFields): Metadata {
  const isOurs = (value: string): boolean => value.endsWith("follow unchanged.");
  return Object.fromEntries(
    info.filter(([name, value]) => METADATA_FIELDS.some((field) => field === name) && !isOurs(value)),
  );
}
