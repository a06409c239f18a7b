export * from "./clustering.js"; // moved
