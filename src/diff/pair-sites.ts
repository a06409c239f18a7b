export * from "./site-diff.js"; // moved
