import { render } from "preact";
import type { ChartData } from "../chart-data.js";
import { ComparisonView } from "./charts/comparison.js";
import { SimulationView } from "./charts/simulation.js";
import { embeddedData } from "./embedded.js";

const data = embeddedData() as ChartData;

render(data.experiment === "compare" ? <ComparisonView data={data} /> : <SimulationView data={data} />, document.body);
