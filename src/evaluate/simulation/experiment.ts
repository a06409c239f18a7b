// The random-walk paper's experiment: each walk on each synthetic graph. options.ts checks the options against
// presets.ts, generator.ts makes the graphs, measures.ts scores a walk, and dataset.ts writes a graph as a WARC file.
import { seededRandom } from "../../cluster/random.js";
import { isRandom, walkerOn, type WalkName } from "../../cluster/walks.js";
import { pauseFor, type Pause } from "../../run/pause.js";
import type { Run } from "../../run/run.js";
import { mean } from "../scores.js";
import { HOME_PAGE, samplerOf, type Instance, type PlantedGraph } from "./generator.js";
import { measureGraph, measureWalk, type GraphMeasures, type WalkMeasures } from "./measures.js";
import type { SimulationSetup } from "./options.js";
import type { SetName, SetParameters } from "./presets.js";

/** A row of Table 4: the means over a set's graphs. */
export interface SetRow extends GraphMeasures {
  set: SetName;
  parameters: SetParameters;
}

/** A row of Table 5: the means over a set's graphs and their runs. */
export interface WalkRow extends WalkMeasures {
  set: SetName;
  method: WalkName;
  /** The set's mean. The paper's Figures 3 to 5 are `accuracy`, `classCoverage` and `noiseCoverage` against it. */
  noisePages: number;
}

export interface Simulation {
  graphs: number;
  runs: number;
  randomSeed: number;
  /** Table 4. */
  sets: SetRow[];
  /** Table 5. */
  rows: WalkRow[];
}

export async function runSimulation(setup: SimulationSetup, run: Run): Promise<Simulation> {
  const { graphs, runs, randomSeed } = setup;
  const total = setup.sets.length * graphs * runs;
  let done = 0;
  const afterRun = (): void => run.progress({ phase: "simulating", done: ++done, total, unit: "items" });
  const pause = pauseFor(run.signal);

  const results = [];
  for (const set of setup.sets) results.push(await runSet(set, setup, pause, afterRun));
  return { graphs, runs, randomSeed, sets: results.map(({ set }) => set), rows: results.flatMap(({ rows }) => rows) };
}

async function runSet(
  { set, parameters }: SimulationSetup["sets"][number],
  setup: SimulationSetup,
  pause: Pause,
  afterRun: () => void,
): Promise<{ set: SetRow; rows: WalkRow[] }> {
  const nextSample = samplerOf(set, parameters, setup.randomSeed);
  const graphs: GraphMeasures[] = [];
  const runs: WalkMeasures[][] = [];
  while (graphs.length < setup.graphs) {
    const { graph, nextInstance } = nextSample();
    graphs.push(measureGraph(graph));
    for (let turn = 0; turn < setup.runs; turn++) {
      runs.push(await runMethods(graph, nextInstance(), setup, pause));
      afterRun();
      await pause();
    }
  }

  const sizes = meansOf(graphs);
  return {
    set: { set, ...sizes, parameters },
    rows: setup.methods.map((method, position) => ({
      set,
      method,
      ...meansOf(runs.map((measures) => measures[position])),
      noisePages: sizes.noisePages,
    })),
  };
}

async function runMethods(
  graph: PlantedGraph,
  { vectors, walkSeed }: Instance,
  { methods, steps }: SimulationSetup,
  pause: Pause,
): Promise<WalkMeasures[]> {
  const walker = walkerOn(vectors, graph.links, pause);
  const measures: WalkMeasures[] = [];
  for (const method of methods) {
    const random = seededRandom(walkSeed);
    measures.push(
      await measureWalk(graph, () => walker(method, HOME_PAGE, isRandom(method) ? steps : Infinity, random)),
    );
  }
  return measures;
}

function meansOf<Name extends string>(all: readonly Record<Name, number>[]): Record<Name, number> {
  const names = Object.keys(all[0]) as Name[];
  const means = names.map((name) => [name, mean(all.map((measures) => measures[name]))]);
  return Object.fromEntries(means) as Record<Name, number>;
}
