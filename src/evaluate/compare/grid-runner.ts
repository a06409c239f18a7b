export * from "./score-dataset.js"; // moved
