export * from "../url-syntaxes.js"; // moved
