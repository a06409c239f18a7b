import type { Comparison, ComparisonRow, DatasetComparison } from "../evaluate/compare/comparison.js";
import type { Cell, ComparisonData, DatasetData } from "./chart-data.js";
import { htmlDocument } from "./document.js";

/** For each data set, the heat map of feature groups against algorithms, and score against k. */
export function comparisonReport({ tuneBy, weighting, runs, datasets, means }: Comparison): Promise<string> {
  const data: ComparisonData = {
    experiment: "compare",
    tuneBy,
    weighting,
    runs,
    datasets: datasets.map(datasetData),
    means: {
      tuned: means.filter(({ features }) => features !== null),
      others: means.filter(({ labelTuned }) => !labelTuned),
    },
  };
  return htmlDocument("charts", "Feature groups against algorithms", data);
}

function datasetData(dataset: DatasetComparison): DatasetData {
  const { name, seed, pageCount, inSiteCount, tuned, labelFree, leaveOneOut, cells } = dataset;
  const transferred = leaveOneOut ? [{ ...leaveOneOut, method: "leave-one-out" }] : [];
  return {
    name,
    seed,
    pageCount,
    inSiteCount,
    tuned: tuned.map(cellOf),
    others: [...labelFree, ...transferred].map(cellOf),
    byK: cells.filter(({ parameters }) => "k" in parameters).map(cellOf),
  };
}

function cellOf({ features, method, parameters, scores }: ComparisonRow): Cell {
  return { features, method, parameters, scores };
}
