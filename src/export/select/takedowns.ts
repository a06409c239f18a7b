export * from "../warnings.js"; // moved
