import { SitecarveError } from "../../run/errors.js";
import type { GridAnswer } from "./grid-runner.js";
import { runGrid, type GridTask } from "./grid.js";

export default async function answer(task: GridTask): Promise<GridAnswer> {
  try {
    // An abort ends the whole thread, so there is nothing to pause for.
    return await runGrid(task, () => Promise.resolve());
  } catch (error) {
    if (error instanceof SitecarveError) return { code: error.code, message: error.message };
    throw error;
  }
}
