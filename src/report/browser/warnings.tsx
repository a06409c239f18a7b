import type { VNode } from "preact";
import type { Warning } from "../../run/run.js";
import { counted } from "../../run/wording.js";

/** So few are shown at once. More would push the result off the screen. */
const FEW = 3;

/** What the run printed on standard error. */
export function Warnings({ warnings }: { warnings: readonly Warning[] }): VNode | null {
  if (warnings.length === 0) return null;
  return (
    <details class="card warnings" open={warnings.length <= FEW}>
      <summary>{counted(warnings.length, "warning")} from the run</summary>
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
    </details>
  );
}
