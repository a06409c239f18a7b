export * from "./read-markup.js"; // moved
