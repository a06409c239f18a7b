import { writeDatasets, type DatasetFolder } from "../evaluate/simulation/dataset.js";
import { runSimulation, type Simulation } from "../evaluate/simulation/experiment.js";
import { planSimulation, type SimulationOptions } from "../evaluate/simulation/options.js";
import { runJob, type Result, type RunOptions } from "../run/run.js";
import { reportWriter, type ReportOptions } from "./report-file.js";

export interface SimulateOptions extends SimulationOptions, ReportOptions, RunOptions {
  /** A folder in which to write each set's first graph as a labelled data set. */
  output?: string | undefined;
}

export interface SimulateResult extends Result, Simulation {
  outputs: DatasetFolder[];
}

/** Runs the random-walk paper's experiment on synthetic graphs, and gives its Tables 4 and 5. */
export function simulate(options: SimulateOptions = {}): Promise<SimulateResult> {
  return runJob(options, async (run, warnings) => {
    const { output, force } = options;
    const plan = planSimulation(options);
    const writeReport = await reportWriter(options, [], output);
    const outputs = output === undefined ? [] : await writeDatasets(output, plan, force, run.signal);
    const simulation = await runSimulation(plan, run);
    await writeReport(({ simulationReport }) => simulationReport(simulation, plan, warnings));
    return { ...simulation, outputs };
  });
}
