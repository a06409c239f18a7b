// Where plans lie. It stands apart so that a run without plans need not load their schemas.
import { readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { readError, refuseRemote } from "../../archive/file-errors.js";
import { checkPathList, SitecarveError } from "../../run/errors.js";
import { isFolderPath } from "../destination.js";

const ENDING = ".plan";

/** The plan of `sites/chem.wacz` is `chem.wacz.plan` in the folder of plans. */
export function planPath(folder: string, archivePath: string): string {
  return join(folder, basename(archivePath) + ENDING);
}

/** Always `rest.plan`: the rest's own name may be that of a site's archive in another folder. */
export function restPlanPath(folder: string): string {
  return planPath(folder, "rest");
}

/** The plans that some files and folders stand for, each once. A folder gives those directly in it, by name. */
export async function findPlans(paths: readonly string[]): Promise<string[]> {
  checkPathList(paths);
  paths.forEach(refuseRemote);
  const plans = new Map<string, string>();
  for (const path of paths) {
    for (const plan of isFolderPath(path) ? await plansIn(path) : [path]) plans.set(resolve(plan), plan);
  }
  if (plans.size > 0) return [...plans.values()];
  throw new SitecarveError(
    "no-plans",
    `There is no plan in ${paths.join(", ") || "the input"}. Make plans with sitecarve filter --plan.`,
  );
}

async function plansIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw readError(folder, error);
  });
  return names
    .filter((name) => name.endsWith(ENDING) && !name.startsWith("."))
    .sort()
    .map((name) => join(folder, name));
}
