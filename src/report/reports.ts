export { boundaryReport } from "./boundary-report.js";
export { comparisonReport } from "./comparison-report.js";
export { diffReport } from "./diff-report.js";
export { simulationReport } from "./simulation-report.js";
export { sitesReport } from "./sites-report.js";
