import type { VNode } from "preact";
import { groupBy } from "../../run/collections.js";
import type { Warning } from "../../run/run.js";
import { counted } from "../../run/wording.js";
import { count } from "./format.js";

/** So few are shown at once. More would push the result, or a rarer warning, off the screen. */
const FEW = 3;

/** What the run printed on standard error. */
export function Warnings({ warnings }: { warnings: readonly Warning[] }): VNode | null {
  if (warnings.length === 0) return null;
  return (
    <details class="card warnings" open={warnings.length <= FEW}>
      <summary>{counted(warnings.length, "warning")} from the run</summary>
      {Array.from(groupBy(warnings, ({ code }) => code).values(), (alike) => (
        <>
          <List warnings={alike.slice(0, FEW)} />
          {alike.length > FEW && (
            <details>
              <summary>{count(alike.length - FEW)} more like this</summary>
              <List warnings={alike.slice(FEW)} />
            </details>
          )}
        </>
      ))}
    </details>
  );
}

function List({ warnings }: { warnings: readonly Warning[] }): VNode {
  return (
    <ul>
      {warnings.map(({ code, message, file, offset }) => (
        <li>
          <bdi>
            {file !== undefined && `${file}${offset === undefined ? "" : `, offset ${offset}`}: `}
            {message}
          </bdi>{" "}
          <code class="quiet">{code}</code>
        </li>
      ))}
    </ul>
  );
}
