export * from "../markup/zones.js"; // moved
