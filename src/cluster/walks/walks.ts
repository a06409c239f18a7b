// The four processes of the random-walk paper. Each visits rows in its own order and sorts them into two clusters.
import { listAt, listCount, type IdLists, type SparseMatrix } from "../../run/matrix.js";
import type { Pause } from "../../run/pause.js";
import { squaredLengths } from "../euclidean.js";
import { MOST_ITERATIONS } from "../limits.js";
import type { Random } from "../random.js";
import { breadthFirst, depthFirst, randomWalk } from "./orders.js";
import { Split } from "./split.js";

export type WalkName = "bf" | "df" | "rw" | "ro";

/** RW and RO never settle, so they need a number of steps. */
export function isRandom(name: WalkName): boolean {
  return name === "rw" || name === "ro";
}

export interface Walk {
  split: Split;
  /** How many times a row was looked at. */
  steps: number;
}

/** Takes `steps` steps. BF and DF stop sooner when a sweep moves no row, so they may be given Infinity. */
export type Walker = (name: WalkName, seed: number, steps: number, random: Random) => Promise<Walk>;

/** `links` holds, for each row, other rows, each once. */
export function walkerOn(vectors: SparseMatrix, links: IdLists, pause: Pause): Walker {
  const lengths = squaredLengths(vectors);
  return (name, seed, steps, random) => {
    const split = new Split(vectors, lengths, seed);
    switch (name) {
      case "bf":
        return sweep(split, [...breadthFirst(links, seed).keys()], steps, pause);
      case "df":
        return sweep(split, [...depthFirst(links, seed)], steps, pause);
      case "rw":
        return wander(split, randomWalk(links, seed, random), listAt(links, seed).length > 0 ? steps : 0, pause);
      case "ro":
        return wander(split, () => random.below(listCount(vectors)), steps, pause);
    }
  };
}

/** A step can cost less than a look at the clock. */
const STEPS_BETWEEN_PAUSES = 10_000;

async function wander(split: Split, next: () => number, steps: number, pause: Pause): Promise<Walk> {
  for (let step = 1; step <= steps; step++) {
    split.place(next());
    if (step % STEPS_BETWEEN_PAUSES === 0) await pause();
  }
  return { split, steps };
}

/**
 * 2-means in a fixed order. The first sweep builds the clusters row by row, since N starts with no centroid. That is
 * the only place where the order tells, for each later sweep is Lloyd's: the centroids move when it ends.
 */
async function sweep(split: Split, order: readonly number[], mostSteps: number, pause: Pause): Promise<Walk> {
  const first = order.slice(0, mostSteps);
  for (const row of first) split.place(row);
  let steps = first.length;

  for (let sweeps = 1; sweeps < MOST_ITERATIONS && steps < mostSteps; sweeps++) {
    await pause();
    const rows = order.slice(0, mostSteps - steps);
    const movers = rows.filter((row) => split.isMisplaced(row));
    steps += rows.length;
    if (movers.length === 0) break;
    for (const row of movers) split.cross(row);
  }
  return { split, steps };
}
