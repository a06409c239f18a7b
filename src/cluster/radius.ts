// A row's reach is how far it must look to find its neighbours. Radii are chosen as quantiles of the reaches.
import type { Space } from "./clustering.js";

const SAMPLE_SIZE = 256;

/** By default, a radius is just wide enough for this share of the rows. */
export const USUAL_SHARE = 0.9;

/** The reaches of rows spread evenly over the space, ascending. A row with too few neighbours has none. */
export function sampleReaches({ rowCount }: Space, reachOf: (row: number) => number | undefined): number[] {
  const size = Math.min(rowCount, SAMPLE_SIZE);
  return Array.from({ length: size }, (_, index) => reachOf(Math.floor((index * rowCount) / size)))
    .filter((reach) => reach !== undefined)
    .sort((a, b) => a - b);
}

/** The radius that covers a share of the reaches. */
export function radiusFor(reaches: readonly number[], share = USUAL_SHARE): number {
  const covered = Math.ceil(share * reaches.length);
  return covered === 0 ? 0 : roundUp(reaches[covered - 1]);
}

/** To three digits, so that the value reported is short and can be typed in again. */
function roundUp(value: number): number {
  const nearest = Number(value.toPrecision(3));
  return nearest >= value ? nearest : Number((nearest + 10 ** (Math.floor(Math.log10(value)) - 2)).toPrecision(3));
}
