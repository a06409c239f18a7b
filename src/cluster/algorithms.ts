// Clusters the rows of a sparse matrix. Nothing here knows of the web.
//
//   clustering.ts                                  the shape that all algorithms and both engines share
//   kmeans.ts, bisecting.ts, knn.ts, dbscan.ts     one algorithm each; radius.ts gives the last two a default radius
//   sparse-engine.ts, reference-engine.ts          the arithmetic: our own, and published packages to check it against
//   distances.ts                                   Euclidean distances and centres, for both engines
//   walks.ts                                       the random-walk paper's four processes, which also follow links
//   tfidf.ts, random.ts                            weighting of counts; repeatable random numbers
import { bisecting } from "./bisecting.js";
import { dbscan } from "./dbscan.js";
import { kmeans } from "./kmeans.js";
import { knn } from "./knn.js";

/** The 2010 paper's four algorithms, by the names that `--method` gives them. */
export const ALGORITHMS = { kmeans, bisecting, knn, dbscan } as const;
