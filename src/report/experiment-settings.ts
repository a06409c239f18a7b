import { flagOf } from "../boundary/option-checks.js";
import { VERSION } from "../run/version.js";
import { commandLine } from "../run/wording.js";
import type { ExperimentData } from "./chart-data.js";

/** One option of an experiment, as the run had it. */
export interface Setting {
  name: string;
  /** As the library spells it. */
  option: string;
  /** A list is for a flag that takes commas, and `each` for one that must be repeated. */
  value: string | number | true | readonly (string | number)[] | { each: readonly string[] } | undefined;
  /** What holds if there is no value. Without this too, the setting is not shown. */
  otherwise?: string;
}

/** The settings in words, and as a command line. Defaults are spelled out, since a later release may change them. */
export function describeSettings(
  command: readonly string[],
  settings: readonly Setting[],
): Pick<ExperimentData, "settings" | "command"> {
  const shown = settings.flatMap(({ name, value, otherwise }) => {
    const text = value === undefined ? otherwise : textOf(value);
    return text ? [{ name, value: text }] : [];
  });
  return {
    settings: [...shown, { name: "Version of sitecarve", value: VERSION }],
    command: commandLine(["sitecarve", ...command, ...settings.flatMap(argumentsOf)]),
  };
}

function textOf(value: NonNullable<Setting["value"]>): string {
  if (typeof value !== "object") return value === true ? "yes" : String(value);
  return "each" in value ? value.each.join("; ") : value.join(", ");
}

function argumentsOf({ option, value }: Setting): string[] {
  const flag = flagOf(option);
  if (value === undefined) return [];
  if (value === true) return [flag];
  if (typeof value !== "object") return [flag, String(value)];
  return "each" in value ? value.each.flatMap((one) => [flag, one]) : [flag, value.join(",")];
}
