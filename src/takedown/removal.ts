export * from "./remove/removal.js"; // moved
