import { seededRandom } from "../../cluster/random.js";
import { UsageError } from "../../run/errors.js";
import { listCount, type SparseMatrix } from "../../run/matrix.js";
import { growWeb } from "./copying-model.js";
import { drawWords, plantSite, type PlantedGraph } from "./planted-site.js";
import { SET_NAMES, type SetName, type SetParameters } from "./presets.js";

/** One run's input: the words of a graph's pages, and the random seed that every method's walk starts from. */
export interface Instance {
  vectors: SparseMatrix;
  walkSeed: number;
}

export interface Sample {
  graph: PlantedGraph;
  nextInstance: () => Instance;
}

const SEEDS = 2 ** 32;

/**
 * Gives a set's next graph at each call. Each set and each graph has random numbers of its own, so a graph is the
 * same whichever other sets, methods and number of runs are asked for.
 */
export function samplerOf(set: SetName, parameters: SetParameters, randomSeed: number): () => Sample {
  const setSeeds = seededRandom(randomSeed);
  const graphSeeds = seededRandom(SET_NAMES.map(() => setSeeds.below(SEEDS))[SET_NAMES.indexOf(set)]);
  return () => {
    const random = seededRandom(graphSeeds.below(SEEDS));
    const web = growWeb(parameters, random);
    if (listCount(web) === 0) throw new UsageError("The generated web has no pages. Raise --growth-steps or --beta.");
    const graph = plantSite(web, parameters, random);
    return {
      graph,
      nextInstance: () => ({ vectors: drawWords(graph, parameters, random), walkSeed: random.below(SEEDS) }),
    };
  };
}
