import { MOST_CLUSTERS } from "../cluster/limits.js";
import { UsageError } from "../run/errors.js";

/** The numbers that each option takes. */
const RANGES = {
  k: { whole: true, least: 1, most: MOST_CLUSTERS },
  threshold: { whole: false, least: 0, most: Infinity },
  eps: { whole: false, least: 0, most: Infinity },
  minPoints: { whole: true, least: 1, most: Infinity },
  steps: { whole: true, least: 1, most: Infinity },
  randomSeed: { whole: true, least: 0, most: 2 ** 32 - 1 },
  runs: { whole: true, least: 1, most: 1000 },
  jobs: { whole: true, least: 1, most: Infinity },
  first: { whole: true, least: 1, most: Infinity },
};

type NumericOption = keyof typeof RANGES;

/** Checks whichever numeric options are there, be each one value or a list. */
export function checkNumbers(options: Partial<Record<NumericOption, number | readonly number[] | undefined>>): void {
  checkRanges(RANGES, options);
}

export function checkRanges<Option extends string>(
  ranges: Record<Option, { whole: boolean; least: number; most: number }>,
  options: Partial<Record<NoInfer<Option>, number | readonly number[] | undefined>>,
): void {
  for (const option of Object.keys(ranges) as Option[]) {
    const { whole, least, most } = ranges[option];
    for (const value of [options[option] ?? []].flat() as number[]) {
      if ((whole ? Number.isInteger(value) : Number.isFinite(value)) && value >= least && value <= most) continue;
      const span = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
      throw new UsageError(`${flagOf(option)} takes a ${whole ? "whole " : ""}number ${span}, not ${value}.`);
    }
  }
}

export function checkChoice(option: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new UsageError(`${flagOf(option)} takes one of ${choices.join(", ")}, not "${value}".`);
}

export function flagOf(option: string): string {
  if (option === "selectors") return "--selector";
  if (option === "customGroups") return option;
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
