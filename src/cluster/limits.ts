/** Lloyd's algorithm stops here even if rows still move, and the last assignment stands. */
export const MOST_ITERATIONS = 100;

/** A larger k is a usage error: every cluster costs a pass over the matrix in every iteration. */
export const MOST_CLUSTERS = 1000;

/**
 * Up to this many rows, all distances may be kept in a table (32 MB). Past it they are worked out anew each time, and
 * the reference engine refuses, since density-clustering can take cubic time.
 */
export const MOST_TABLED_ROWS = 2000;

/** Past this many rows times columns (800 MB) the reference engine refuses k-means, since ml-kmeans stores zeros. */
export const MOST_DENSE_CELLS = 100_000_000;
