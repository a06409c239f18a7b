// Checks on the values of options. A failure is a usage error that names the flag.
import { MOST_CLUSTERS } from "../cluster/clustering.js";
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

/** Checks whichever numeric options are there. */
export function checkNumbers(options: Partial<Record<NumericOption, number | undefined>>): void {
  checkRanges(RANGES, options);
}

export function checkRanges<Option extends string>(
  ranges: Record<Option, { whole: boolean; least: number; most: number }>,
  options: Partial<Record<NoInfer<Option>, number | undefined>>,
): void {
  for (const option of Object.keys(ranges) as Option[]) {
    const { whole, least, most } = ranges[option];
    const value: number | undefined = options[option];
    if (value === undefined) continue;
    if ((whole ? Number.isInteger(value) : Number.isFinite(value)) && value >= least && value <= most) continue;
    const given = typeof value === "number" ? value : JSON.stringify(value);
    const span = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new UsageError(`${flagOf(option)} takes a ${whole ? "whole " : ""}number ${span}, not ${given}.`);
  }
}

export function checkChoice(option: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new UsageError(`${flagOf(option)} takes one of ${choices.join(", ")}, not "${value}".`);
}

/** An option that a flag can repeat. */
export type OneOrMore<Value> = Value | readonly Value[];

/** The option's values, each once. */
export function valuesOf<Value>(option: string, given: OneOrMore<Value>): Value[] {
  const values = [...new Set([given].flat() as Value[])];
  if (values.length === 0) throw new UsageError(`${flagOf(option)} needs at least one value.`);
  return values;
}

/** `--min-points` for `minPoints`. An option that only the library has keeps its name. */
export function flagOf(option: string): string {
  if (option === "selectors") return "--selector";
  if (option === "customGroups") return option;
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
