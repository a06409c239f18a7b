// The HTML reports. A job imports this file only when `--report` is given.
//
// Each *-report.ts gathers a run's results as the plain data of a *-data.ts, and html.ts embeds that in a page together
// with the script that draws it. The scripts are in browser/, and start at its boundary.tsx, sites.tsx, diff.tsx and
// charts.tsx. They import the *-data.ts files and row-set.ts, which therefore need nothing from Node.
//
// The boundary report's data also comes from row-numbers.ts, reasons.ts and document-users.ts.
export { boundaryReport } from "./boundary-report.js";
export { comparisonReport } from "./comparison-report.js";
export { diffReport } from "./diff-report.js";
export { simulationReport } from "./simulation-report.js";
export { sitesReport } from "./sites-report.js";
