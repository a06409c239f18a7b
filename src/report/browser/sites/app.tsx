import type { VNode } from "preact";
import { countWhere } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import type { SitesData } from "../../collection-data.js";
import { Address, Figure } from "../collection.js";
import { download } from "../download.js";
import { filesText } from "../format.js";
import { Masthead } from "../masthead.js";
import { Warnings } from "../warnings.js";
import { pagesIn, type Choice } from "./choice.js";
import { Outline } from "./outline.js";
import { Picture } from "./picture.js";
import { exactCommand, listCommand, seedList, SEEDS_FILE } from "./seed-list.js";

interface Props {
  data: SitesData;
  choice: Choice;
}

export function App({ data, choice }: Props): VNode {
  return (
    <>
      <Masthead>
        <Toolbar choice={choice} />
      </Masthead>
      <main>
        <div class="headline">
          <h1>
            {counted(data.sites.length, "site")} in <bdi>{filesText(data.files)}</bdi>
          </h1>
          <p>Tick the sites that you want, and download their seeds. A site does not include those inside it.</p>
        </div>
        <Figures choice={choice} />
        <Warnings warnings={data.warnings} />
        <NextStep data={data} choice={choice} />
        <div class="columns">
          <Picture choice={choice} />
          <Outline choice={choice} />
        </div>
      </main>
    </>
  );
}

function Toolbar({ choice }: { choice: Choice }): VNode {
  const seeds = choice.chosen.value.map(({ seed }) => seed);
  return (
    <div class="actions">
      <span class="unstored" role="alert">
        {!choice.isStored.value && "This browser will not keep your ticks. Download them before you leave."}
      </span>
      <button disabled={!choice.canUndo} onClick={() => choice.undo()}>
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

function Figures({ choice: { sites, chosen } }: { choice: Choice }): VNode {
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
function NextStep({ data, choice }: Props): VNode {
  const chosen = choice.chosen.value;
  const unsure = chosen.filter(({ caveat }) => caveat);
  const seeds = chosen.map(({ seed }) => seed);
  return (
    <section class="card next-step">
      <h2>Then write an archive for each</h2>
      <code class="command">{listCommand(data)}</code>
      {unsure.length > 0 && (
        <div class="caveats" role="alert">
          <h3>The list will not give the pages shown for {counted(unsure.length, "ticked site")}</h3>
          <ul>
            {unsure.map(({ seed, caveat }) => (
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
