export * from "../usage/strays.js"; // moved
