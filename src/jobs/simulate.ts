import { writeDatasets, type DatasetFolder } from "../evaluate/simulation/dataset.js";
import { runSimulation, type Simulation } from "../evaluate/simulation/experiment.js";
import { setUpSimulation, type SimulationOptions } from "../evaluate/simulation/options.js";
import type { Result, RunOptions } from "../run/run.js";
import { RUN_OPTIONS, runWithOptions, type OptionTypes } from "./job.js";
import { REPORT_OPTIONS, reportWriter, type ReportOptions } from "./report-file.js";

export interface SimulateOptions extends SimulationOptions, ReportOptions, RunOptions {
  /** A folder in which to write each set's first graph as a labelled data set. */
  output?: string | undefined;
}

export interface SimulateResult extends Result, Simulation {
  outputs: DatasetFolder[];
}

const OPTIONS: OptionTypes<SimulateOptions> = {
  ...RUN_OPTIONS,
  ...REPORT_OPTIONS,
  output: "string",
  set: "other",
  method: "other",
  graphs: "number",
  runs: "number",
  steps: "number",
  randomSeed: "number",
  growthSteps: "number",
  links: "number",
  alpha: "number",
  beta: "number",
  nu: "number",
  siteDepth: "number",
  noiseDepth: "number",
  siteShare: "number",
  sitePages: "number",
  words: "number",
  bias: "number",
};

/** Runs the random-walk paper's experiment on synthetic graphs, and gives its Tables 4 and 5. */
export function simulate(given: SimulateOptions = {}): Promise<SimulateResult> {
  return runWithOptions(OPTIONS, given, async (options, run, warnings) => {
    const { output, force } = options;
    const setup = setUpSimulation(options);
    const writeReport = await reportWriter(options, [], output);
    const outputs = output === undefined ? [] : await writeDatasets(output, setup, force, run.signal);
    const simulation = await runSimulation(setup, run);
    await writeReport(({ simulationReport }) => simulationReport(simulation, setup, warnings));
    return { ...simulation, outputs };
  });
}
