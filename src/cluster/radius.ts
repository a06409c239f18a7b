// The default radius of `knn` and `dbscan`: a quantile of how far rows are from their neighbours.
import type { Space } from "./clustering.js";

const SAMPLE_SIZE = 256;

/** By default, a radius is just wide enough for this share of the rows. */
export const DEFAULT_SHARE = 0.9;

/** `distanceOf` some rows, spread evenly over the space, ascending. A row with too few neighbours has no distance. */
export function sampleDistances({ rowCount }: Space, distanceOf: (row: number) => number | undefined): number[] {
  const size = Math.min(rowCount, SAMPLE_SIZE);
  return Array.from({ length: size }, (_, index) => distanceOf(Math.floor((index * rowCount) / size)))
    .filter((distance) => distance !== undefined)
    .sort((a, b) => a - b);
}

/** The radius that covers a share of the distances, which must ascend. */
export function radiusFor(distances: readonly number[], share = DEFAULT_SHARE): number {
  const covered = Math.ceil(share * distances.length);
  return covered === 0 ? 0 : roundUp(distances[covered - 1]);
}

/** To three digits, so that the value reported is short and can be typed in again. */
function roundUp(value: number): number {
  const nearest = Number(value.toPrecision(3));
  return nearest >= value ? nearest : Number((nearest + 10 ** (Math.floor(Math.log10(value)) - 2)).toPrecision(3));
}
