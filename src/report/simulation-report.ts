import type { Simulation } from "../evaluate/simulation/experiment.js";
import type { SimulationData } from "./chart-data.js";
import { htmlDocument } from "./document.js";

/** The random-walk paper's three figures: accuracy, class coverage and noise coverage as the noise grows. */
export function simulationReport({ graphs, runs, rows }: Simulation): Promise<string> {
  const data: SimulationData = { experiment: "simulate", graphs, runs, rows };
  return htmlDocument("charts", "Finding a site as the noise grows", data);
}
