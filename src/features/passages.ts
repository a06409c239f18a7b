export * from "./groups/passages.js"; // moved
