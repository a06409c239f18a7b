export * from "../groups/signs.js"; // moved
