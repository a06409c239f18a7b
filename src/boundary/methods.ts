import type { WalkName } from "../cluster/walks/walks.js";
import { UsageError } from "../run/errors.js";
import type { Method } from "./boundary.js";
import {
  DEFAULTS,
  ENGINES,
  METHOD_NAMES,
  type AlgorithmName,
  type CustomAlgorithm,
  type MethodName,
  type MethodOptions,
} from "./method-options.js";
import { checkChoice, checkNumbers, flagOf } from "./option-checks.js";
import { chooseFeatures, scanRequest, type ScanRequest } from "./page-vectors.js";

/** A method, with what the scan must extract for it. */
export interface ChosenMethod extends Method, ScanRequest {
  name: string;
}

type Option = keyof MethodOptions;

interface Entry {
  /** The options that apply, beside the random seed, which every method accepts. */
  takes: readonly Option[];
  /** Imports the method, so that a run loads only its own. */
  load(options: MethodOptions): Promise<Method>;
}

const VECTOR_OPTIONS: readonly Option[] = ["features", "weighting", "stem", "language", "selectors", "customGroups"];

const METHODS: Record<MethodName, Entry> = {
  auto: { takes: [], load: async () => (await import("./auto/auto.js")).auto },
  kmeans: algorithm("kmeans", ["k"]),
  bisecting: algorithm("bisecting", ["k"]),
  knn: algorithm("knn", ["threshold"]),
  dbscan: algorithm("dbscan", ["eps", "minPoints"]),
  bf: walk("bf"),
  df: walk("df"),
  rw: walk("rw"),
  ro: walk("ro"),
  host: { takes: [], load: async () => (await import("./baselines.js")).host },
  prefix: { takes: [], load: async () => (await import("./baselines.js")).prefix },
};

/** Settles a method's options before any input is read, so that a mistake in them costs no time. */
export async function chooseMethod(options: MethodOptions): Promise<ChosenMethod> {
  const { method = DEFAULTS.method, engine = DEFAULTS.engine } = options;
  if (typeof method !== "function") checkChoice("method", method, METHOD_NAMES);
  const [name, entry] = typeof method === "function" ? ["custom", custom(method)] : [method, METHODS[method]];
  checkApplicable(name, entry, options);
  checkNumbers(options);
  checkChoice("engine", engine, ENGINES);
  const loaded = await entry.load(options);
  return { ...loaded, ...scanRequest(loaded.groups, options), name };
}

function algorithm(name: AlgorithmName, parameters: readonly Option[]): Entry {
  return {
    takes: [...parameters, ...VECTOR_OPTIONS, "engine"],
    load: async (options) => (await import("./clustering.js")).paperMethod(name, chooseFeatures(options), options),
  };
}

function walk(name: WalkName): Entry {
  return {
    takes: ["steps", ...VECTOR_OPTIONS],
    load: async (options) => (await import("./walks.js")).walkMethod(name, chooseFeatures(options), options),
  };
}

function custom(cluster: CustomAlgorithm): Entry {
  return {
    takes: VECTOR_OPTIONS,
    load: async (options) => (await import("./clustering.js")).customMethod(cluster, chooseFeatures(options)),
  };
}

function checkApplicable(name: string, { takes }: Entry, options: MethodOptions): void {
  const entries = Object.entries(METHODS);
  const stray = entries
    .flatMap(([, entry]) => entry.takes)
    .find((option) => options[option] !== undefined && options[option] !== false && !takes.includes(option));
  if (!stray) return;
  const takers = entries.filter(([, entry]) => entry.takes.includes(stray)).map(([taker]) => taker);
  throw new UsageError(
    `${flagOf(stray)} does not apply to the method ${name}. Leave it out, or choose --method ${takers.join(", ")}.`,
  );
}
