export * from "./scores.js"; // moved
