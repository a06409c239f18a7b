// BagIt 1.0, by RFC 8493.
import {
  checkOutputFolder,
  writeFolderAtomically,
  type OutputGuard,
  type Sink,
  type Write,
} from "../archive/atomic-file.js";
import { writeMeasured, type Fixity } from "../archive/fixity.js";
import { oneLine } from "../archive/new-header.js";
import { fieldsOf, type Metadata, type MetadataField } from "../labels/metadata.js";
import { SOFTWARE } from "../run/version.js";

/** The folder that an archive is deposited in. */
export interface Bag {
  readonly path: string;
  readonly seeds: readonly string[];
  readonly metadata: Metadata;
  /** The files that go with the archive, by name. */
  readonly files: ReadonlyMap<string, (sink: Sink, signal: AbortSignal) => Promise<void>>;
}

export const PAYLOAD_FOLDER = "data";

const DECLARATION = "bagit.txt";

/** Section 2.2.2 reserves the labels with a hyphen, and lets a bag add others. */
const LABELS: Record<MetadataField, string> = {
  title: "Title",
  description: "External-Description",
  creator: "Creator",
  rights: "Rights",
  collection: "Bag-Group-Identifier",
  identifier: "External-Identifier",
};

export function checkBagOutput(path: string, options: OutputGuard): Promise<void> {
  return checkOutputFolder(path, DECLARATION, options);
}

/** Writes a bag, whole or not at all, and returns the fixity of its archive. */
export async function writeBag(
  bag: Bag,
  archive: [name: string, write: Write],
  options: OutputGuard,
  signal: AbortSignal,
): Promise<Fixity> {
  await checkBagOutput(bag.path, options);
  return writeFolderAtomically(bag.path, options, async (add) => {
    const addListed = async (listed: Map<string, Fixity>, name: string, write: Write): Promise<void> => {
      listed.set(name, await add(name, (sink) => writeMeasured(sink, write)));
    };
    const payload = new Map<string, Fixity>();
    for (const [name, write] of [archive, ...bag.files]) {
      await addListed(payload, `${PAYLOAD_FOLDER}/${name}`, (sink) => write(sink, signal));
    }

    const tags = new Map<string, Fixity>();
    await addListed(tags, DECLARATION, lines(["BagIt-Version: 1.0", "Tag-File-Character-Encoding: UTF-8"]));
    await addListed(tags, "bag-info.txt", lines(bagInfoLines(bag, [...payload.values()])));
    await addListed(tags, "manifest-sha256.txt", manifestOf(payload));
    await add("tagmanifest-sha256.txt", manifestOf(tags));
    return [...payload.values()][0];
  });
}

function bagInfoLines({ seeds, metadata }: Bag, payload: readonly Fixity[]): string[] {
  return [
    ...fieldsOf(metadata).map(([name, value]) => `${LABELS[name]}: ${value}`),
    ...seeds.map((seed) => `Seed: ${seed}`),
    `Bagging-Date: ${new Date().toISOString().slice(0, 10)}`,
    `Bag-Software-Agent: ${SOFTWARE}`,
    `Payload-Oxum: ${payload.reduce((sum, { bytes }) => sum + bytes, 0)}.${payload.length}`,
  ];
}

/** Two spaces, so that `sha256sum -c` reads it too. */
function manifestOf(files: ReadonlyMap<string, Fixity>): Write {
  return lines(Array.from(files, ([name, { sha256 }]) => `${sha256}  ${name.replace(/[%\r\n]/g, encodeURIComponent)}`));
}

function lines(all: readonly string[]): Write {
  return (sink) => sink.write(all.map((line) => `${oneLine(line)}\n`).join(""));
}
