export * from "./against/against.js"; // moved
