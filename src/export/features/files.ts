export * from "../feature-files.js"; // moved
