export * from "./canonical-key.js"; // moved
