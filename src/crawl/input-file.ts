export * from "./input-files.js"; // moved
