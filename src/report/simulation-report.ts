import { isRandom } from "../cluster/walks.js";
import type { Simulation } from "../evaluate/simulation/experiment.js";
import type { SimulationSetup } from "../evaluate/simulation/options.js";
import type { SetParameters } from "../evaluate/simulation/presets.js";
import type { Warning } from "../run/run.js";
import type { SimulationData } from "./chart-data.js";
import { describeSettings, type Setting } from "./experiment-settings.js";
import { htmlPage, reportedWarnings } from "./html.js";

const GENERATOR: Record<keyof SetParameters, string> = {
  growthSteps: "Growth steps, T",
  links: "Links of a new page, m",
  alpha: "α",
  beta: "β",
  nu: "ν",
  siteDepth: "Site depth",
  noiseDepth: "Noise depth",
  siteShare: "Site share, p",
  sitePages: "Site pages aimed at",
  words: "Words, k",
  bias: "Bias, π",
};

/** The random-walk paper's figures and tables: accuracy, class coverage and noise coverage as the noise grows. */
export function simulationReport(
  simulation: Simulation,
  setup: SimulationSetup,
  warnings: readonly Warning[],
): Promise<string> {
  const { graphs, runs, sets, rows } = simulation;
  const data: SimulationData = {
    experiment: "simulate",
    ...describeSettings(["simulate"], settingsOf(setup)),
    warnings: reportedWarnings(warnings),
    graphs,
    runs,
    // With other parameters than the presets', a later set may have less noise.
    sets: sets.toSorted((a, b) => a.noisePages - b.noisePages),
    rows: rows.toSorted((a, b) => a.noisePages - b.noisePages),
  };
  return htmlPage("charts", "Finding a site as the noise grows", data);
}

function settingsOf({ sets, methods, graphs, runs, steps, randomSeed }: SimulationSetup): Setting[] {
  const generator = (Object.keys(GENERATOR) as (keyof SetParameters)[]).map((option) => {
    const values = sets.map(({ parameters }) => parameters[option]);
    // A flag holds for every set, so values that differ are the presets'.
    const value = new Set(values).size === 1 ? values[0] : undefined;
    const otherwise = sets.map(({ set }, position) => `${set}: ${values[position]}`).join(", ");
    return { name: GENERATOR[option], option, value, otherwise };
  });
  return [
    { name: "Sets", option: "set", value: sets.map(({ set }) => set) },
    { name: "Methods", option: "method", value: methods },
    { name: "Graphs in each set", option: "graphs", value: graphs },
    { name: "Runs on each graph", option: "runs", value: runs },
    { name: "Steps of rw and ro", option: "steps", value: methods.some(isRandom) ? steps : undefined },
    { name: "Random seed", option: "randomSeed", value: randomSeed },
    ...generator,
  ];
}
