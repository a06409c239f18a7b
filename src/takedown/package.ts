export * from "./remove/wacz.js"; // moved
