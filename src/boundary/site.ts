export * from "./boundary.js"; // moved
