export * from "./load.js"; // moved
