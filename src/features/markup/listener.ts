export type { Listener } from "./read-markup.js"; // moved
export type { Tag } from "./tag.js"; // moved
