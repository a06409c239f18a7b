import { workerData } from "node:worker_threads";
import { answerWith, type Answer } from "../../run/workers.js";
import type { Fingerprints } from "./fingerprints.js";
import { searchTask, type RecordHits, type SearchTask } from "./records.js";

/** Tinypool puts its own data first. */
const [, fingerprints] = workerData as [unknown, Fingerprints];

export default function search(task: SearchTask): Promise<Answer<RecordHits[]>> {
  return answerWith(() => searchTask(task, fingerprints));
}
