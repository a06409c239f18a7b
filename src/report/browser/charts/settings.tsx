import type { VNode } from "preact";
import type { ExperimentData } from "../../chart-data.js";
import { dataTable, Downloads } from "./data-table.js";

/** A value with more letters than this takes two columns. */
const SHORT = 24;

/** All that it takes to repeat the run. `howToRepeat` introduces the command. */
export function Settings({ data, howToRepeat }: { data: ExperimentData; howToRepeat: string }): VNode {
  const { settings, command } = data;
  const table = dataTable(command === null ? settings : [...settings, { name: "Command", value: command }], [
    { name: "setting", value: ({ name }) => name },
    { name: "value", value: ({ value }) => value },
  ]);
  return (
    <section class="card settings">
      <header>
        <h2>Settings</h2>
        <Downloads title="Settings" table={table} />
      </header>
      <dl>
        {settings.map(({ name, value }) => (
          <div class={value.length > SHORT ? "long" : ""}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p>
        {command === null ? "Functions of your own took part, so only the library can repeat this run." : howToRepeat}
      </p>
      {command !== null && (
        <code>
          {command.split(/( )/).map((word) => (word.startsWith("-") ? <span class="flag">{word}</span> : word))}
        </code>
      )}
    </section>
  );
}
