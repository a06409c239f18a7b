export * from "../usage/claims.js"; // moved
