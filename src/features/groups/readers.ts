export { READERS } from "../extract.js"; // moved
export { SIGN_GROUPS } from "./signs.js"; // moved
