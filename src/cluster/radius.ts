import type { Space } from "./clustering.js";

/** Radii are estimated from this many rows, evenly spread. */
const SAMPLE_SIZE = 256;

/** By default, a radius is just wide enough for this share of the rows to have their neighbours within it. */
export const USUAL_SHARE = 0.9;

/** Gives the radius within which a share of the rows, from 0 to 1, have their neighbours. */
export type RadiusScale = (share: number) => number;

/** `reach` says how far a row must look for its neighbours: Infinity if it has too few at any distance. */
export function radiusScale({ rowCount }: Space, reach: (row: number) => number): RadiusScale {
  const size = Math.min(rowCount, SAMPLE_SIZE);
  const reaches = Float64Array.from({ length: size }, (_, index) => reach(Math.floor((index * rowCount) / size)))
    .filter(Number.isFinite)
    .sort();
  return (share) => roundUp(reaches.at(Math.ceil(share * reaches.length) - 1) ?? 0);
}

/** To three digits, so that the value reported is short and can be typed in again. */
function roundUp(value: number): number {
  const nearest = Number(value.toPrecision(3));
  return nearest >= value ? nearest : Number((nearest + 10 ** (Math.floor(Math.log10(value)) - 2)).toPrecision(3));
}
