export * from "./read.js"; // moved
