import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { readLabels, type LabelFile } from "../../labels/labels.js";
import { SitecarveError, UsageError } from "../../run/errors.js";
import { counted } from "../../run/wording.js";

/** A folder with archives, `labels.csv`, and perhaps a `dataset.json` that names the seed. */
export interface Dataset {
  name: string;
  folder: string;
  labels: LabelFile;
  seed: string | undefined;
}

/** Reads the small files of every data set, so that a fault in the last is found before the first is scanned. */
export async function openDatasets(inputs: readonly string[], seeds: readonly string[]): Promise<Dataset[]> {
  // A data set that came twice would be tuned on its own labels when it is left out.
  const folders = [...new Map(inputs.map((folder) => [resolve(folder), folder])).values()];
  if (folders.length === 0) throw new UsageError("Name at least one data set.");
  if (seeds.length > 1 && seeds.length !== folders.length) {
    const counts = `${counted(seeds.length, "seed")} for ${counted(folders.length, "data set")}`;
    throw new UsageError(`There are ${counts}. Give one seed for all of them, or one for each in order.`);
  }
  const names = folders.map((folder) => basename(resolve(folder)));
  const datasets: Dataset[] = [];
  for (const [position, folder] of folders.entries()) {
    const name = names[position];
    const isUnique = names.indexOf(name) === names.lastIndexOf(name);
    datasets.push({
      name: isUnique ? name : folder,
      folder,
      labels: await labelsIn(folder),
      seed: seeds.at(position) ?? seeds.at(0) ?? (await seedIn(folder)),
    });
  }
  return datasets;
}

async function labelsIn(folder: string): Promise<LabelFile> {
  const path = join(folder, "labels.csv");
  if (existsSync(path)) return readLabels(path);
  const fault = existsSync(folder) ? "has no labels.csv" : "does not exist";
  throw new SitecarveError("not-a-dataset", `${folder} ${fault}. A data set is a folder with archives and labels.csv.`);
}

async function seedIn(folder: string): Promise<string | undefined> {
  const path = join(folder, "dataset.json");
  if (!existsSync(path)) return undefined;
  const refusal = (fault: string): SitecarveError =>
    new SitecarveError("bad-dataset", `${path} ${fault}. It should look like {"seed": "https://example.org/"}.`);
  const text = new TextDecoder().decode(await readFile(path));
  let seed: unknown;
  try {
    ({ seed } = JSON.parse(text) as { seed?: unknown });
  } catch {
    throw refusal("is not a JSON object");
  }
  if (seed !== undefined && typeof seed !== "string") throw refusal("has a seed that is not one URL");
  return seed;
}
