export * from "../walks.js"; // moved
