import { answerWith, type Answer } from "../../run/workers.js";
import { runGrid, type GridCell, type GridTask } from "./grid.js";

export default function answer(task: GridTask): Promise<Answer<GridCell[]>> {
  // An abort ends the whole thread, so there is nothing to pause for.
  return answerWith(() => runGrid(task, () => Promise.resolve()));
}
