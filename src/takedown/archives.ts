export * from "./remove/archives.js"; // moved
