import { workerData } from "node:worker_threads";
import { answerWith, type Answer } from "../../run/workers.js";
import type { Needles } from "./needles.js";
import { searchTask, type Hit, type SearchTask } from "./search.js";

/** Tinypool puts its own data first. */
const [, needles] = workerData as [unknown, Needles];

export default function search(task: SearchTask): Promise<Answer<Hit[]>> {
  return answerWith(() => searchTask(task, needles));
}
