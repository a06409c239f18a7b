// The four processes of the random-walk paper. Each visits rows in its own order, and sorts them into two clusters:
// breadth first (BF), depth first (DF), by a random walk along links (RW), or in random order (RO).
import { listAt, listCount, type IdLists, type SparseMatrix } from "../run/matrix.js";
import type { Pause } from "../run/pause.js";
import { MOST_ITERATIONS } from "./clustering.js";
import { dotProduct, roundSquare, squaredLengths } from "./distances.js";
import type { Random } from "./random.js";

/** A step can cost less than a look at the clock. */
const STEPS_BETWEEN_PAUSES = 10_000;

const UNVISITED = -1;

export type WalkName = "bf" | "df" | "rw" | "ro";

export interface Walk {
  split: Split;
  /** How many times a row was looked at. */
  steps: number;
}

/** Takes `steps` steps. BF and DF stop sooner when a sweep moves no row, so they may be given Infinity. */
export type Walker = (name: WalkName, seed: number, steps: number, random: Random) => Promise<Walk>;

/** RW and RO never settle, so they need a number of steps. */
export function isRandom(name: WalkName): boolean {
  return name === "rw" || name === "ro";
}

/** `links` holds, for each row, other rows, each once. */
export function walkerOn(vectors: SparseMatrix, links: IdLists, pause: Pause): Walker {
  const lengths = squaredLengths(vectors);
  return (name, seed, steps, random) => {
    const split = new Split(vectors, lengths, seed);
    switch (name) {
      case "bf":
        return visitInSweeps(split, [...breadthFirst(links, seed).keys()], steps, pause);
      case "df":
        return visitInSweeps(split, [...depthFirst(links, seed)], steps, pause);
      case "rw":
        return visitAtRandom(split, randomWalk(links, seed, random), listAt(links, seed).length > 0 ? steps : 0, pause);
      case "ro":
        return visitAtRandom(split, () => random.below(listCount(vectors)), steps, pause);
    }
  };
}

async function visitAtRandom(split: Split, next: () => number, steps: number, pause: Pause): Promise<Walk> {
  for (let step = 1; step <= steps; step++) {
    split.assign(next());
    if (step % STEPS_BETWEEN_PAUSES === 0) await pause();
  }
  return { split, steps };
}

/**
 * 2-means in a fixed order. The first sweep builds the clusters row by row, since N starts with no centre. Only
 * there does the order matter: each later sweep is an iteration of Lloyd's, and the centres move when it ends.
 */
async function visitInSweeps(split: Split, order: readonly number[], mostSteps: number, pause: Pause): Promise<Walk> {
  const first = order.slice(0, mostSteps);
  for (const row of first) split.assign(row);
  let steps = first.length;

  for (let sweeps = 1; sweeps < MOST_ITERATIONS && steps < mostSteps; sweeps++) {
    await pause();
    const rows = order.slice(0, mostSteps - steps);
    const movers = rows.filter((row) => split.isMisplaced(row));
    steps += rows.length;
    if (movers.length === 0) break;
    for (const row of movers) split.switchSides(row);
  }
  return { split, steps };
}

/**
 * The rows that links lead to from the seed, nearest first, as far as `depth` links. Each is mapped to its distance.
 */
export function breadthFirst(links: IdLists, seed: number, depth = Infinity): Map<number, number> {
  const distances = new Map([[seed, 0]]);
  for (const [row, distance] of distances) {
    if (distance === depth) break;
    for (const target of listAt(links, row)) {
      if (!distances.has(target)) distances.set(target, distance + 1);
    }
  }
  return distances;
}

/** The rows that links lead to from the seed, each link followed to its end before the next is taken. */
export function depthFirst(links: IdLists, seed: number): Set<number> {
  const reached = new Set<number>();
  const waiting = [seed];
  for (let row = waiting.pop(); row !== undefined; row = waiting.pop()) {
    if (reached.has(row)) continue;
    reached.add(row);
    for (const target of listAt(links, row).toReversed()) waiting.push(target);
  }
  return reached;
}

/**
 * Gives a walk's next row at each call: any that the present one links to, or that was visited and links to it, all
 * equally likely. It looks at a row's links only once it is there, as a crawler must. The seed needs a link.
 */
export function randomWalk(links: IdLists, seed: number, random: Random): () => number {
  const neighbours = new Map<number, number[]>();
  const linkedBack = new Map<number, Set<number>>();
  let row = seed;

  function arrive(): number[] {
    const sources = linkedBack.get(row) ?? new Set();
    const own = [...sources];
    for (const target of listAt(links, row)) {
      // A source was visited, and counts this row among its neighbours already.
      if (sources.has(target)) continue;
      own.push(target);
      const visited = neighbours.get(target);
      if (visited) visited.push(row);
      else linkedBack.set(target, (linkedBack.get(target) ?? new Set<number>()).add(row));
    }
    neighbours.set(row, own);
    return own;
  }

  return () => {
    const choices = neighbours.get(row) ?? arrive();
    return (row = choices[random.below(choices.length)]);
  };
}

/**
 * The rows visited so far, in two clusters. The paper's W is whichever holds the seed, and N is the other: so the seed
 * is always in W, and yet W cannot drift away to become the seed plus all that is unlike it.
 */
export class Split {
  /** In order of first visit. */
  readonly visited: number[];
  private readonly clusters: readonly [RunningCentre, RunningCentre];
  /** For each row, the number of its cluster. */
  private readonly sides: Int8Array;

  constructor(
    vectors: SparseMatrix,
    private readonly squaredLengths: Float64Array,
    private readonly seed: number,
  ) {
    this.clusters = [new RunningCentre(vectors), new RunningCentre(vectors)];
    this.sides = new Int8Array(listCount(vectors)).fill(UNVISITED);
    this.sides[seed] = 0;
    this.clusters[0].change(seed, 1);
    this.visited = [seed];
  }

  private isVisited(row: number): boolean {
    return this.sides[row] !== UNVISITED;
  }

  isInside(row: number): boolean {
    return this.sides[row] === this.sides[this.seed];
  }

  /** Puts a row with the nearer centre, its own share in either left out, and updates both. */
  assign(row: number): void {
    if (this.isVisited(row)) {
      this.clusters[this.sides[row]].change(row, -1);
    } else {
      this.visited.push(row);
      this.sides[row] = this.sides[this.seed];
    }
    if (this.isMisplaced(row)) this.sides[row] ^= 1;
    this.clusters[this.sides[row]].change(row, 1);
  }

  /** Whether the other centre is nearer than its own. On a tie a row stays, and a new one starts beside the seed. */
  isMisplaced(row: number): boolean {
    return this.squaredDistance(row, this.sides[row] ^ 1) < this.squaredDistance(row, this.sides[row]);
  }

  /** Moves a visited row to the other cluster. */
  switchSides(row: number): void {
    this.clusters[this.sides[row]].change(row, -1);
    this.sides[row] ^= 1;
    this.clusters[this.sides[row]].change(row, 1);
  }

  /** From 1 at W's centre to 0 at N's. */
  closeness(row: number): number {
    const site = this.sides[this.seed];
    if (this.clusters[site ^ 1].size === 0) return 1;
    const [toSite, toNoise] = [site, site ^ 1].map((side) => Math.sqrt(this.squaredDistance(row, side)));
    return toSite === toNoise ? 0.5 : toNoise / (toSite + toNoise);
  }

  /**
   * An empty cluster has no centre. It counts as 0 away, so it takes the first row that differs, and keeps its last.
   */
  private squaredDistance(row: number, side: number): number {
    const cluster = this.clusters[side];
    return cluster.size === 0 ? 0 : cluster.squaredDistanceTo(row, this.squaredLengths[row]);
  }
}

/** A cluster's centre, kept as the sum of its rows, so that one row joins or leaves at the cost of its own length. */
class RunningCentre {
  size = 0;
  private readonly sum: Float64Array;
  private squaredSum = 0;

  constructor(private readonly vectors: SparseMatrix) {
    this.sum = new Float64Array(vectors.columns);
  }

  change(row: number, sign: 1 | -1): void {
    const { starts, ids, values } = this.vectors;
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const value = sign * values[at];
      this.squaredSum += value * (2 * this.sum[ids[at]] + value);
      this.sum[ids[at]] += value;
    }
    this.size += sign;
  }

  /** From the centre to a row whose own squared length is given. */
  squaredDistanceTo(row: number, squaredLength: number): number {
    const product = dotProduct(this.vectors, row, this.sum);
    return roundSquare(squaredLength + (this.squaredSum - 2 * this.size * product) / this.size ** 2);
  }
}
