export * from "./scope.js"; // moved
