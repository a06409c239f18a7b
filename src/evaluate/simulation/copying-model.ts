import type { Random } from "../../cluster/random.js";
import { packLists, type IdLists } from "../../run/matrix.js";

/** The parameters of Kumar and others' copying model, as the random-walk paper gives it in its section 3.1. */
export interface CopyingModel {
  /** T: the steps that the graph grows for. */
  growthSteps: number;
  /** m: the links that a new page is given. Several may lead to one page. */
  links: number;
  /** α: the chance that a step is one of the two rare kinds, which add a page that links to no other. */
  alpha: number;
  /** β: the chance that a step gives a page its `links` links, and does not add a single one. */
  beta: number;
  /** ν: the chance that a new page's link leads to a random page, and is not copied. */
  nu: number;
}

/** Grows a web, and gives each page's distinct links to other pages. The first page is removed, as in the paper. */
export function growWeb({ growthSteps, links, alpha, beta, nu }: CopyingModel, random: Random): IdLists {
  const targets: number[][] = [];
  /** The source of every link, so that a link can be drawn at random. */
  const sources: number[] = [];
  const anyPage = (): number => random.below(targets.length);
  const anyOf = (pages: readonly number[]): number => pages[random.below(pages.length)];

  function addLink(source: number, target: number): void {
    targets[source].push(target);
    sources.push(source);
  }

  function addPage(count: number, nextTarget: () => number): void {
    const own = Array.from({ length: count }, nextTarget);
    targets.push([]);
    for (const target of own) addLink(targets.length - 1, target);
  }

  const itself = (): number => targets.length;
  addPage(links, itself);
  for (let step = 0; step < growthSteps; step++) {
    const [isRare, addsMany] = [random.fraction() < alpha, random.fraction() < beta];
    if (isRare && addsMany) {
      addPage(links, itself);
    } else if (isRare) {
      addPage(0, itself);
      addLink(anyOf(sources), targets.length - 1);
    } else if (addsMany) {
      const copied = targets[anyPage()];
      addPage(links, () => (copied.length === 0 || random.fraction() < nu ? anyPage() : anyOf(copied)));
    } else {
      addLink(anyPage(), anyPage());
    }
  }

  const renumbered = targets.slice(1).map((own) => [...new Set(own)].map((target) => target - 1));
  return packLists(renumbered.map((own, page) => own.filter((target) => target >= 0 && target !== page)));
}
