export * from "./comparison.js"; // moved
