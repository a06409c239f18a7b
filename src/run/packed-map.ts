export * from "./packed.js"; // moved
