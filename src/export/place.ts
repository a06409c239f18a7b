export * from "./facts.js"; // moved
