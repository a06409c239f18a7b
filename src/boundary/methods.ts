import type { WalkName } from "../cluster/walks.js";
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

interface MethodLoader {
  /** The options that apply, beside the random seed, which every method accepts. */
  takes: readonly Option[];
  /** Imports the method, so that a run loads only its own. */
  load(options: MethodOptions): Promise<Method>;
}

const VECTOR_OPTIONS: readonly Option[] = ["features", "weighting", "stem", "language", "selectors", "customGroups"];

const METHODS: Record<MethodName, MethodLoader> = {
  auto: { takes: [], load: async () => (await import("./auto/auto.js")).auto },
  kmeans: algorithmLoader("kmeans", ["k"]),
  bisecting: algorithmLoader("bisecting", ["k"]),
  knn: algorithmLoader("knn", ["threshold"]),
  dbscan: algorithmLoader("dbscan", ["eps", "minPoints"]),
  bf: walkLoader("bf"),
  df: walkLoader("df"),
  rw: walkLoader("rw"),
  ro: walkLoader("ro"),
  host: { takes: [], load: async () => (await import("./baselines.js")).host },
  prefix: { takes: [], load: async () => (await import("./baselines.js")).prefix },
};

/** Checks a method's options and loads it. Call it before any input is read, so that a mistake costs no time. */
export async function chooseMethod(options: MethodOptions): Promise<ChosenMethod> {
  const { method = DEFAULTS.method, engine = DEFAULTS.engine } = options;
  if (typeof method !== "function") checkChoice("method", method, METHOD_NAMES);
  const [name, loader] = typeof method === "function" ? ["custom", customLoader(method)] : [method, METHODS[method]];
  checkApplicable(name, loader, options);
  checkNumbers(options);
  checkChoice("engine", engine, ENGINES);
  const loaded = await loader.load(options);
  return { ...loaded, ...scanRequest(loaded.groups, options), name };
}

function algorithmLoader(name: AlgorithmName, parameters: readonly Option[]): MethodLoader {
  return {
    takes: [...parameters, ...VECTOR_OPTIONS, "engine"],
    load: async (options) => (await import("./clustering.js")).paperMethod(name, chooseFeatures(options), options),
  };
}

function walkLoader(name: WalkName): MethodLoader {
  return {
    takes: ["steps", ...VECTOR_OPTIONS],
    load: async (options) => (await import("./walks.js")).walkMethod(name, chooseFeatures(options), options),
  };
}

function customLoader(cluster: CustomAlgorithm): MethodLoader {
  return {
    takes: VECTOR_OPTIONS,
    load: async (options) => (await import("./clustering.js")).customMethod(cluster, chooseFeatures(options)),
  };
}

function checkApplicable(name: string, { takes }: MethodLoader, options: MethodOptions): void {
  const loaders = Object.entries(METHODS);
  const misplaced = loaders
    .flatMap(([, loader]) => loader.takes)
    .find((option) => options[option] !== undefined && options[option] !== false && !takes.includes(option));
  if (!misplaced) return;
  const accepting = loaders.filter(([, loader]) => loader.takes.includes(misplaced)).map(([method]) => method);
  throw new UsageError(
    `${flagOf(misplaced)} does not apply to the method ${name}. Leave it out, or choose --method ${accepting.join(", ")}.`,
  );
}
