// The JSON files that people write: options for `--config`, and `--metadata`.
import { UsageError } from "../run/errors.js";
import { readLines } from "./read.js";

export type Settings = Record<string, unknown>;

/** The version of both formats. A file that states none has this one. */
const VERSION = 1;

/** The object in a file, less its version. `example` shows one in a message. */
export async function readSettings(path: string, example: string): Promise<Settings> {
  const text = (await readLines(path)).join("\n");
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${path} is not JSON: ${(error as Error).message}`);
  }
  if (!isObject(json)) throw new UsageError(`${path} must hold one object, such as ${example}.`);
  const { version = VERSION, ...settings } = json;
  if (Number(version) !== VERSION)
    throw new UsageError(`${path} is not of version ${VERSION}, which this sitecarve reads.`);
  return settings;
}

export function isObject(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
