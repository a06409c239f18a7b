import { bisecting } from "./bisecting.js";
import { dbscan } from "./dbscan.js";
import { kmeans } from "./kmeans.js";
import { knn } from "./knn.js";

/** The 2010 paper's four algorithms, by the names that `--method` gives them. */
export const ALGORITHMS = { kmeans, bisecting, knn, dbscan } as const;
