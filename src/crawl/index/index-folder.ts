export * from "../index-folder.js"; // moved
