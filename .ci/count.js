// Adds up jest's result files. A test file that could not run counts as a failure.
import { readFileSync } from "node:fs";

const results = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));
const sum = (key) => results.reduce((total, result) => total + result[key], 0);

const failed = sum("numFailedTests") + sum("numRuntimeErrorTestSuites");
const skipped = sum("numPendingTests");
console.log(`\n${sum("numPassedTests")} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
