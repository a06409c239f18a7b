// The reports of `compare` and `simulate`: charts/comparison.tsx and charts/simulation.tsx.
//
// Each chart is a Drawing, which drawing.ts turns into SVG for the page or for a file, and a DataTable of the same
// numbers. chart.tsx shows the two with their downloads.
import { render } from "preact";
import type { ChartData } from "../chart-data.js";
import { ComparisonView } from "./charts/comparison.js";
import { SimulationView } from "./charts/simulation.js";
import { embeddedData } from "./page-io.js";

const data = embeddedData() as ChartData;

render(data.experiment === "compare" ? <ComparisonView data={data} /> : <SimulationView data={data} />, document.body);
