export * from "./crawler.js"; // moved
