import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { refuseRemote, writeError } from "../archive/file-errors.js";
import { SIGN_GROUPS } from "../features/groups/signs.js";
import type { Extraction } from "../features/page.js";
import { SitecarveError } from "../run/errors.js";
import type { Warn } from "../run/run.js";
import type { InputFile } from "./input-files.js";
import type { Scan } from "./scan/scan.js";
import { readShard, writeShard, type Shard } from "./shard.js";

/**
 * What a shard is made from: one file for its records (`.shard`), or all of a crawl's files for its rereads (`.joins`).
 */
type ShardInput = InputFile | InputFile[];

const FAULTS = {
  damaged: "This shard is damaged, and is built again.",
  outdated: "This shard is from another version of sitecarve, and is built again.",
};

/** Characters of an input's name that are kept in its shard's. */
const LONGEST_NAME = 80;

/** The index: a folder of shards. It has no file that lists them, so any number of processes can fill it at once. */
export class IndexFolder {
  /**
   * What new shards are to hold: the groups asked for, those that `auto` reads, and those of the shards they replace.
   */
  extraction: Extraction;
  /** The paths of the shards that this run wrote. */
  readonly built = new Set<string>();
  #isWritable = true;

  constructor(
    private readonly folder: string,
    private readonly wanted: Extraction,
    private readonly warn: Warn,
    /** Told that a shard cannot be written. It may throw; if not, no more is written. */
    private readonly onUnwritable: (error: SitecarveError) => void,
  ) {
    refuseRemote(folder);
    this.extraction = withGroupsOf(wanted, { groups: SIGN_GROUPS });
  }

  pathOf(input: ShardInput): string {
    const realPaths = [input].flat().map((file) => file.realPath);
    const hash = createHash("sha256").update(realPaths.join("\0")).digest("hex").slice(0, 16);
    if (Array.isArray(input)) return join(this.folder, `${hash}.joins`);
    const name = basename(input.realPath).replace(/^\.|[^\w.-]/g, "_");
    return join(this.folder, `${name.slice(0, LONGEST_NAME)}.${hash}.shard`);
  }

  knows(file: InputFile): boolean {
    return existsSync(this.pathOf(file));
  }

  /** The stored scan, if it is sound, up to date and has the groups asked for. */
  load(input: ShardInput): Scan | undefined {
    const files = [input].flat();
    const path = this.pathOf(input);
    const shard = readShard(path);
    if (typeof shard === "string") {
      if (shard !== "missing") this.warn({ code: `${shard}-shard`, message: FAULTS[shard], file: path });
      return undefined;
    }
    const isCurrent = files.every((file, index) => file.stamp === shard.inputs.at(index)?.stamp);
    if (isCurrent && covers(shard.extraction, this.wanted)) return withCurrentPaths(shard, files);
    if (!isCurrent && !Array.isArray(input)) {
      const message = "The file has changed since it was indexed, and is read again.";
      this.warn({ code: "changed-input", message, file: input.path });
    }
    this.extraction = withGroupsOf(this.extraction, shard.extraction);
    return undefined;
  }

  async create(): Promise<void> {
    await mkdir(this.folder, { recursive: true }).catch((error: unknown) => {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EEXIST" && code !== "ENOTDIR") throw writeError(this.folder, error);
      throw new SitecarveError(
        "cannot-write",
        `Cannot keep an index in ${this.folder}: a file is in the way. Name a folder.`,
      );
    });
  }

  async store(input: ShardInput, scan: Scan): Promise<void> {
    if (!this.#isWritable) return;
    const inputs = [input].flat().map(({ path, stamp }) => ({ path, stamp }));
    try {
      await writeShard(this.pathOf(input), { inputs, extraction: this.extraction, scan });
      this.built.add(this.pathOf(input));
    } catch (error) {
      if (!(error instanceof SitecarveError)) throw error;
      this.#isWritable = false;
      this.onUnwritable(error);
    }
  }
}

/** The job that built the shard may have said `./a.warc.gz` where this one says `/data/a.warc.gz`. */
function withCurrentPaths({ inputs, scan }: Shard, files: InputFile[]): Scan {
  const rename = (name: string): string => {
    const index = inputs.findIndex(({ path }) => name === path || name.startsWith(`${path}#`));
    return files[index].path + name.slice(inputs[index].path.length);
  };
  for (const { source } of scan.sources) source.path = rename(source.path);
  for (const warning of scan.log.listed) if (warning.file !== undefined) warning.file = rename(warning.file);
  return scan;
}

/** Whether a scan made with `stored` has all the features that one made with `wanted` would have. */
function covers(stored: Extraction, wanted: Extraction): boolean {
  const [storedSelectors, wantedSelectors] = [stored, wanted].map((extraction) => new Map(selectorsOf(extraction)));
  return (
    (stored.language ?? "en") === (wanted.language ?? "en") &&
    (stored.stem ?? false) === (wanted.stem ?? false) &&
    wanted.groups.every(
      (group) => stored.groups.includes(group) && storedSelectors.get(group) === wantedSelectors.get(group),
    )
  );
}

/** `wanted`, with the groups of `stored` too, so that two jobs with different groups do not keep rebuilding a shard. */
function withGroupsOf(wanted: Extraction, stored: Extraction): Extraction {
  return {
    ...wanted,
    groups: [...new Set([...wanted.groups, ...stored.groups])],
    selectors: Object.fromEntries([...selectorsOf(stored), ...selectorsOf(wanted)]),
  };
}

function selectorsOf({ selectors = {} }: Extraction): [string, string][] {
  return Object.entries(selectors);
}
