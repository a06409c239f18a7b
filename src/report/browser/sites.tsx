// The report of `sites`, in which a person ticks sites and downloads their seeds. In sites/, picker.ts holds the ticks,
// treemap.tsx and outline.tsx show them, and seed-list.ts writes the download.
import { render, type VNode } from "preact";
import { countWhere } from "../../run/collections.js";
import { counted } from "../../run/wording.js";
import type { SitesData } from "../collection-data.js";
import { Address } from "./collection.js";
import { download, embeddedData } from "./page-io.js";
import { Figure, Masthead, Warnings } from "./parts.js";
import { Outline } from "./sites/outline.js";
import { pagesIn, SitePicker } from "./sites/picker.js";
import { exactCommand, listCommand, seedList, SEEDS_FILE } from "./sites/seed-list.js";
import { Treemap } from "./sites/treemap.js";
import { filesText } from "./text.js";

const data = embeddedData() as SitesData;
const picker = new SitePicker(data);

// Without this, a second tab's next tick would wipe out the first tab's.
addEventListener("storage", () => picker.restore());
addEventListener("beforeunload", (event) => {
  if (!picker.isStored.value && picker.ticked.value.size > 0) event.preventDefault();
});
render(<App data={data} picker={picker} />, document.body);

interface Props {
  data: SitesData;
  picker: SitePicker;
}

function App({ data, picker }: Props): VNode {
  return (
    <>
      <Masthead>
        <Toolbar picker={picker} />
      </Masthead>
      <main>
        <div class="headline">
          <h1>
            {counted(data.sites.length, "site")} in <bdi>{filesText(data.files)}</bdi>
          </h1>
          <p>Tick the sites that you want, and download their seeds. A site does not include those inside it.</p>
        </div>
        <Figures picker={picker} />
        <Warnings warnings={data.warnings} />
        <NextStep data={data} picker={picker} />
        <div class="columns">
          <Treemap picker={picker} />
          <Outline picker={picker} />
        </div>
      </main>
    </>
  );
}

function Toolbar({ picker }: { picker: SitePicker }): VNode {
  const seeds = picker.chosen.value.map(({ seed }) => seed);
  return (
    <div class="actions">
      <span class="unstored" role="alert">
        {!picker.isStored.value && "This browser will not keep your ticks. Download them before you leave."}
      </span>
      <button disabled={!picker.canUndo} onClick={() => picker.undo()}>
        Undo
      </button>
      <button
        class="primary"
        disabled={seeds.length === 0}
        onClick={() => download(SEEDS_FILE, seedList(seeds), "text/plain")}
      >
        Download {seeds.length === 0 ? "seeds" : counted(seeds.length, "seed")}
      </button>
    </div>
  );
}

function Figures({ picker: { sites, chosen } }: { picker: SitePicker }): VNode {
  const doubtful = countWhere(sites, (site) => site.doubtful);
  return (
    <dl class="figures">
      <Figure name="Sites ticked" value={chosen.value.length}>
        of {counted(sites.length, "site")}
      </Figure>
      <Figure name="Pages ticked" value={pagesIn(chosen.value)}>
        of {counted(pagesIn(sites), "page")}
      </Figure>
      <Figure name="Doubtful sites" value={doubtful} alert={doubtful > 0}>
        {doubtful > 0 && "check their boundaries"}
      </Figure>
    </dl>
  );
}

/** Where the list would give other pages than those shown, a second command gives these. */
function NextStep({ data, picker }: Props): VNode {
  const chosen = picker.chosen.value;
  const withCaveat = chosen.filter(({ caveat }) => caveat);
  const seeds = chosen.map(({ seed }) => seed);
  return (
    <section class="card next-step">
      <h2>Then write an archive for each</h2>
      <code class="command">{listCommand(data)}</code>
      {withCaveat.length > 0 && (
        <div class="caveats" role="alert">
          <h3>The list will not give the pages shown for {counted(withCaveat.length, "ticked site")}</h3>
          <ul>
            {withCaveat.map(({ seed, caveat }) => (
              <li>
                <Address url={seed} /> {caveat}
              </li>
            ))}
          </ul>
          <p>In its place, this command gives every ticked site as it is shown:</p>
          <code class="command">{exactCommand(data, seeds)}</code>
        </div>
      )}
    </section>
  );
}
