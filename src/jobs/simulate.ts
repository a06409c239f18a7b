import { runSimulation, type Simulation } from "../evaluate/simulation/experiment.js";
import { planSimulation, type SimulationOptions } from "../evaluate/simulation/options.js";
import { runJob, type Result, type RunOptions } from "../run/run.js";

export type SimulateOptions = SimulationOptions & RunOptions;

export type SimulateResult = Result & Simulation;

/** Runs the random-walk paper's experiment on synthetic graphs, and gives its Tables 4 and 5. */
export function simulate(options: SimulateOptions = {}): Promise<SimulateResult> {
  return runJob(options, (run) => runSimulation(planSimulation(options), run));
}
