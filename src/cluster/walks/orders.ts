import { listAt, type IdLists } from "../../run/matrix.js";
import type { Random } from "../random.js";

/** The rows that links lead to from the seed, nearest first, as far as `depth` links. Each is mapped to its distance. */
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
