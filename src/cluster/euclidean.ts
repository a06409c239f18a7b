export * from "./distances.js"; // moved
