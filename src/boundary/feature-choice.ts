export * from "./page-vectors.js"; // moved
