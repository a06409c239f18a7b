export * from "./site-archives.js"; // moved
