export * from "../usage/usage.js"; // moved
