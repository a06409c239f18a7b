export * from "./notes.js"; // moved
