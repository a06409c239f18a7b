import type { InputFile } from "../crawl/input-files.js";
import { archiveWriter, warnOfChangedInputs } from "../export/archives.js";
import { checkPaths } from "../export/destination.js";
import { loadHead, loadPlan } from "../export/plan-file/load.js";
import { findPlans } from "../export/plan-file/names.js";
import { SitecarveError } from "../run/errors.js";
import type { Result, RunOptions } from "../run/run.js";
import type { FilterOutput } from "./filter-outputs.js";
import { RUN_OPTIONS, runWithOptions, type OptionTypes, type WriteOptions } from "./job.js";

export interface WritePlansOptions extends RunOptions, WriteOptions {}

export interface WritePlansResult extends Result {
  /** One for each plan, with absolute paths. That of the rest has no seeds. */
  outputs: (FilterOutput & { path: string; plan: string })[];
}

const OPTIONS: OptionTypes<WritePlansOptions> = { ...RUN_OPTIONS, force: "boolean" };

/** What the heads of some plans say. */
interface PlanHeads {
  /** The archive of each plan, and its bag. */
  targets: { plan: string; path: string; bag: string | undefined }[];
  inputs: string[];
  bytes: number;
}

/** Writes the archives that `filter` has planned, one at a time. Takes plans, or folders of them. */
export function write(plans: readonly string[], given: WritePlansOptions = {}): Promise<WritePlansResult> {
  return runWithOptions(OPTIONS, given, async (options, run) => {
    const { targets, inputs, bytes } = await readHeads(await findPlans(plans), run.signal);
    const guard = { force: options.force, inputs };
    const [loose, bags] = [
      targets.flatMap(({ path, bag }) => (bag ? [] : path)),
      targets.flatMap(({ bag }) => bag ?? []),
    ];
    // No folder is made here. `filter` has made it, so a node that lacks it has not mounted the storage.
    await checkPaths(loose, undefined, guard, bags);

    const writeArchive = archiveWriter(bytes, guard, run);
    const files = new Map<string, InputFile>();
    const outputs: WritePlansResult["outputs"] = [];
    for (const { plan, path, bag } of targets) {
      const archive = await loadPlan(plan, run.signal);
      if (archive.path !== path || archive.bag?.path !== bag) {
        throw new SitecarveError("input-changed", `${plan} has changed since it was read. Run the command again.`);
      }
      outputs.push({ path, seeds: [...archive.seeds], ...(await writeArchive(archive)), ...(bag && { bag }), plan });
      for (const file of archive.crawl.files) files.set(`${file.path} ${file.stamp}`, file);
    }
    await warnOfChangedInputs({ files: [...files.values()] }, run.warn);
    return { outputs };
  });
}

async function readHeads(plans: readonly string[], signal: AbortSignal): Promise<PlanHeads> {
  const targets: PlanHeads["targets"] = [];
  const inputs = new Set(plans);
  let bytes = 0;
  for (const plan of plans) {
    signal.throwIfAborted();
    const head = await loadHead(plan);
    targets.push({ plan, path: head.path, bag: head.bag?.path });
    for (const input of [...head.inputs, ...head.files.map(({ path }) => path)]) inputs.add(input);
    bytes += head.bytes;
  }
  return { targets, inputs: [...inputs], bytes };
}
