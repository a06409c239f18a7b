export * from "./lists.js"; // moved
