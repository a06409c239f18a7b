export { boundaryReport } from "./boundary-report.js";
export { comparisonReport } from "./comparison-report.js";
export { simulationReport } from "./simulation-report.js";
