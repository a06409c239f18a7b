export * from "./fuzzy-match.js"; // moved
