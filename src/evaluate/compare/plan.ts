export * from "./setup.js"; // moved
