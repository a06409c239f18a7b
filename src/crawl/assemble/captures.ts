import { DisjointSets } from "../../run/collections.js";
import { listAt, type IdLists } from "../../run/matrix.js";
import { ANSWER_TYPES, NONE, type Records } from "../crawl.js";
import type { Part } from "../part/part.js";
import type { Catalogue } from "./catalogue.js";
import { positionsById } from "./lists.js";

/** For each record the number of its capture, and for each capture its records. */
interface Captures {
  numbers: Int32Array;
  members: IdLists;
}

/** Gives, for a record, the records of the same fetch. Few jobs ask, so the work waits until one does. */
export function captureFinder(catalogue: Catalogue, ties: Part["ties"]): Records["capture"] {
  let known: Part["ties"] | Captures = ties;
  return (record) => {
    if (!("members" in known)) known = findCaptures(catalogue, known);
    return listAt(known.members, known.numbers[record]);
  };
}

/**
 * Moves each answer to a POST to the address under which a viewer looks it up, such as `/api?__wb_method=POST&id=7`,
 * so that two sites' requests to one endpoint are two files. A page keeps all its captures, however they were
 * requested.
 */
export function readdressSubmissions({ columns }: Catalogue, captureOf: Records["capture"], pageAt: Int32Array): void {
  const { address, submission } = columns;
  for (let request = 0; request < submission.length; request++) {
    const [submitted, endpoint] = [submission[request], address[request]];
    if (submitted === NONE || endpoint === NONE || pageAt[endpoint] !== NONE) continue;
    for (const member of captureOf(request)) if (address[member] === endpoint) address[member] = submitted;
  }
}

function findCaptures(catalogue: Catalogue, ties: Part["ties"]): Captures {
  const sets = new DisjointSets(catalogue.count);
  const withId = catalogue.recordFinder();
  ties.record.forEach((record, tie) => {
    const other = withId(ties.key[tie], record);
    if (other !== NONE && catalogue.type(other) !== "warcinfo") sets.join(record, other);
  });
  joinAdjacentRecords(catalogue, sets);
  joinRecordsAboutPages(catalogue, sets);
  const numbers = new Int32Array(catalogue.count);
  let count = 0;
  for (let record = 0; record < catalogue.count; record++) {
    const first = sets.rootOf(record);
    numbers[record] = first === record ? count++ : numbers[first];
  }
  return { numbers, members: positionsById(numbers, count) };
}

/** A request or metadata record that no id ties to an answer belongs to the answer beside it with the same URL. */
function joinAdjacentRecords(catalogue: Catalogue, sets: DisjointSets): void {
  const { url } = catalogue.columns;
  const answered = new Uint8Array(catalogue.count);
  const asked = new Uint8Array(catalogue.count);
  for (let record = 0; record < catalogue.count; record++) {
    if (ANSWER_TYPES.includes(catalogue.type(record))) answered[sets.rootOf(record)] = 1;
    if (catalogue.type(record) === "request") asked[sets.rootOf(record)] = 1;
  }
  for (let record = 1; record < catalogue.count; record++) {
    if (url[record] === NONE || url[record] !== url[record - 1]) continue;
    const [a, b] = [sets.rootOf(record - 1), sets.rootOf(record)];
    if ((answered[a] && answered[b]) || (asked[a] && asked[b])) continue;
    const root = sets.join(a, b);
    answered[root] = answered[a] | answered[b];
    asked[root] = asked[a] | asked[b];
  }
}

/** A page's screenshot, text and list of assets belong to the nearest capture of that page. */
function joinRecordsAboutPages(catalogue: Catalogue, sets: DisjointSets): void {
  const { subject } = catalogue.columns;
  let answers: IdLists | undefined;
  for (let record = 0; record < catalogue.count; record++) {
    if (subject[record] === NONE) continue;
    answers ??= catalogue.groupedBy("address", ANSWER_TYPES);
    const answer = catalogue.closest(listAt(answers, subject[record]), record);
    if (answer !== NONE) sets.join(record, answer);
  }
}
