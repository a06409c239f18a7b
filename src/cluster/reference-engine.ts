import densityClustering from "density-clustering";
import { kmeans } from "ml-kmeans";
import { SitecarveError } from "../run/errors.js";
import { listCount, range, rowAt, type SparseMatrix } from "../run/matrix.js";
import { counted } from "../run/wording.js";
import { MOST_ITERATIONS, NOISE, type Engine, type Partition } from "./clustering.js";
import { Centre, DistanceTable, MOST_TABLED_ROWS, roundSquare, type Distances } from "./distances.js";

/** Past this many rows times columns (800 MB) the reference engine refuses k-means, since ml-kmeans stores zeros. */
const MOST_DENSE_CELLS = 100_000_000;

/** Published packages and plain arithmetic, to check the sparse engine against. Only the starting rows are shared. */
export const referenceSpace: Engine = (matrix, order, { pause }) => {
  const rowCount = order.length;
  if (rowCount > MOST_TABLED_ROWS) throw tooLarge(rowCount, MOST_TABLED_ROWS, "vector");
  let table: Distances | undefined;
  const distances = (): Distances => (table ??= new DistanceTable(plainDistances(matrix), rowCount));
  return {
    rowCount,
    order,
    centre: new Centre(matrix),
    pause,
    distances,
    lloyd: (rows, starts) => pause().then(() => denseLloyd(matrix, rows, starts)),
    dbscan: (eps, minPoints) => pause().then(() => textbookDbscan(distances(), rowCount, eps, minPoints)),
  };
};

function tooLarge(size: number, limit: number, noun: string): SitecarveError {
  return new SitecarveError(
    "too-large-for-engine",
    `The reference engine takes at most ${counted(limit, noun)}, and this input has ${size.toLocaleString("en")}. ` +
      "Use --engine sparse, which gives the same clusters.",
  );
}

function denseLloyd(matrix: SparseMatrix, rows: readonly number[], starts: readonly number[]): Partition {
  const cells = (rows.length + starts.length) * matrix.columns;
  if (cells > MOST_DENSE_CELLS) throw tooLarge(cells, MOST_DENSE_CELLS, "matrix cell");
  const dense = (row: number): number[] => {
    const { ids, values } = rowAt(matrix, row);
    const vector = new Array<number>(matrix.columns).fill(0);
    ids.forEach((column, at) => (vector[column] = values[at]));
    return vector;
  };
  const { clusters } = kmeans(rows.map(dense), starts.length, {
    initialization: starts.map(dense),
    maxIterations: MOST_ITERATIONS,
    tolerance: 0,
    distanceFunction: (a, b) => {
      let sum = 0;
      for (let column = 0; column < a.length; column++) sum += (a[column] - b[column]) ** 2;
      return roundSquare(sum);
    },
  });
  return Int32Array.from(clusters);
}

/**
 * density-clustering leaves out a row at exactly eps, turns an eps of 0 into 1, and lists border rows as noise too. So
 * it is given row numbers, a distance that only says near or far, and no say in what is noise.
 */
function textbookDbscan(distances: Distances, rowCount: number, eps: number, minPoints: number): Partition {
  const points = Array.from(range(rowCount), (row) => [row]);
  const clusters = new densityClustering.DBSCAN().run(points, 1, minPoints, ([row], [other]) => {
    distances.around(row, eps);
    return distances.to(other, eps) <= eps ? 0 : 1;
  });
  const partition = new Int32Array(rowCount).fill(NOISE);
  clusters.forEach((rows, cluster) => rows.forEach((row) => (partition[row] = cluster)));
  return partition;
}

/** Column by column, with no index and no pruning. */
function plainDistances(matrix: SparseMatrix): Distances {
  const { starts, ids, values } = matrix;
  const rows = range(listCount(matrix));
  let row = 0;
  return {
    around(next) {
      row = next;
      return rows;
    },
    to(other) {
      let sum = 0;
      for (let a = starts[row], b = starts[other]; a < starts[row + 1] || b < starts[other + 1];) {
        const ours = a < starts[row + 1] ? ids[a] : Infinity;
        const theirs = b < starts[other + 1] ? ids[b] : Infinity;
        sum += ((ours <= theirs ? values[a++] : 0) - (theirs <= ours ? values[b++] : 0)) ** 2;
      }
      return Math.sqrt(roundSquare(sum));
    },
  };
}
