export * from "./option-checks.js"; // moved
