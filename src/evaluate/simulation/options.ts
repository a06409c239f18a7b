import { DEFAULTS } from "../../boundary/method-options.js";
import { checkChoice, checkNumbers, checkRanges, valuesOf, type OneOrMore } from "../../boundary/option-checks.js";
import { isRandom, type WalkName } from "../../cluster/walks.js";
import { UsageError } from "../../run/errors.js";
import {
  DEFAULT_GRAPHS,
  DEFAULT_RUNS,
  SET_NAMES,
  SETS,
  WALK_NAMES,
  type SetName,
  type SetParameters,
} from "./presets.js";

/** A parameter of the generator that is given holds for every set. */
export type SimulationOptions = { [Name in keyof SetParameters]?: number | undefined } & {
  /** Default: all four. */
  set?: OneOrMore<SetName> | undefined;
  /** Default: all four. */
  method?: OneOrMore<WalkName> | undefined;
  /** The graphs in each set. */
  graphs?: number | undefined;
  /** The runs on each graph, each with new words and a new walk. */
  runs?: number | undefined;
  /** The steps of `rw` and `ro`. `bf` and `df` run until they settle. */
  steps?: number | undefined;
  randomSeed?: number | undefined;
};

/** A simulation's options, checked and with their defaults. */
export interface SimulationSetup {
  sets: { set: SetName; parameters: SetParameters }[];
  methods: WalkName[];
  graphs: number;
  runs: number;
  steps: number;
  randomSeed: number;
}

const CHANCE = { whole: false, least: 0, most: 1 };

const RANGES = {
  // At the limits of these two together, a web has 20 million links.
  growthSteps: { whole: true, least: 1, most: 100_000 },
  links: { whole: true, least: 1, most: 200 },
  alpha: CHANCE,
  beta: CHANCE,
  nu: CHANCE,
  siteDepth: { whole: true, least: 1, most: Infinity },
  noiseDepth: { whole: true, least: 1, most: Infinity },
  siteShare: CHANCE,
  sitePages: { whole: true, least: 1, most: Infinity },
  words: { whole: true, least: 2, most: 1000 },
  bias: CHANCE,
} satisfies Record<keyof SetParameters, unknown>;

/** Checks the options, and fills in the presets. */
export function setUpSimulation(options: SimulationOptions): SimulationSetup {
  checkNumbers(options);
  checkRanges({ ...RANGES, graphs: { whole: true, least: 1, most: 1000 } }, options);
  const { graphs = DEFAULT_GRAPHS, runs = DEFAULT_RUNS } = options;
  const { steps = DEFAULTS.steps, randomSeed = DEFAULTS.randomSeed } = options;
  const methods = chosen("method", options.method, WALK_NAMES);
  if (options.steps !== undefined && !methods.some(isRandom)) {
    throw new UsageError("--steps applies to rw and ro, which --method leaves out.");
  }
  return {
    sets: chosen("set", options.set, SET_NAMES).map((set) => ({ set, parameters: parametersOf(set, options) })),
    methods,
    graphs,
    runs,
    steps,
    randomSeed,
  };
}

function chosen<Name extends string>(option: string, given: OneOrMore<Name> | undefined, all: readonly Name[]): Name[] {
  const names = valuesOf(option, given ?? all);
  for (const name of names) checkChoice(option, name, all);
  return all.filter((name) => names.includes(name));
}

function parametersOf(set: SetName, options: SimulationOptions): SetParameters {
  const parameters = { ...SETS[set] };
  for (const name of Object.keys(RANGES) as (keyof SetParameters)[]) {
    parameters[name] = options[name] ?? parameters[name];
  }

  const { words, siteDepth, noiseDepth } = parameters;
  if (words % 2 === 1) throw new UsageError(`--words takes an even number, half for each class, not ${words}.`);
  if (noiseDepth < siteDepth) {
    throw new UsageError(
      `--noise-depth is ${noiseDepth} for set ${set}, but must be at least --site-depth, ${siteDepth}.`,
    );
  }
  return parameters;
}
