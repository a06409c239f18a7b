import { membersOf, NOISE, type Partition } from "../cluster/clustering.js";
import { Centre } from "../cluster/euclidean.js";
import { range, type SparseMatrix } from "../run/matrix.js";
import { counted } from "../run/wording.js";
import type { Boundary, Detector } from "./boundary.js";

/** The pages in the seed's cluster, ascending. A seed that is noise stands alone. */
export function targetCluster(partition: Partition, seed: number): Uint32Array {
  if (partition[seed] === NOISE) return Uint32Array.of(seed);
  return range(partition.length).filter((page) => partition[page] === partition[seed]);
}

/** Each seed's boundary in one partition. On either side of it, a page scores more the nearer it is to the centre. */
export function targetClusters(
  vectors: SparseMatrix,
  partition: Partition,
  parameters: Boundary["parameters"],
): Detector {
  const clusters = membersOf(partition, range(partition.length));
  const closeness = closenessIn(vectors);
  const whereabouts = (page: number): string => {
    const members = clusters.get(partition[page]);
    return members ? `in another cluster, of ${counted(members.length, "page")}` : "noise: in no cluster";
  };
  return (seed) => {
    const members = clusters.get(partition[seed]) ?? [seed];
    const isNoise = partition[seed] === NOISE;
    return {
      inside: Uint32Array.from(members),
      parameters,
      confidence: null,
      evidence: [],
      alternatives: [],
      explain(page) {
        if (page === seed) return { score: 1, reason: isNoise ? "the seed, which is in no cluster" : "the seed" };
        return !isNoise && partition[page] === partition[seed]
          ? { score: 0.5 + 0.5 * closeness(members, page), reason: "in the seed's cluster" }
          : { score: 0.49 * closeness(members, page), reason: whereabouts(page) };
      },
    };
  };
}

/** 1 at a cluster's centre, a half as far out as its pages are on average, and towards 0 beyond. */
function closenessIn(vectors: SparseMatrix): (members: readonly number[], page: number) => number {
  const centre = new Centre(vectors);
  const distanceTo = (page: number): number => Math.sqrt(centre.squaredDistanceTo(page));
  let present: readonly number[] | undefined;
  let radius = 0;
  return (members, page) => {
    if (members !== present) {
      centre.moveTo((present = members));
      radius = members.reduce((sum, member) => sum + distanceTo(member), 0) / members.length;
    }
    const distance = distanceTo(page);
    return distance === 0 ? 1 : radius / (radius + distance);
  };
}
