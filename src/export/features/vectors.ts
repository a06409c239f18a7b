export * from "../feature-vectors.js"; // moved
