export * from "./address.js"; // moved
