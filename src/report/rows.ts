import { NONE, type Crawl, type PageRun } from "../crawl/crawl.js";
import { isDocument } from "../export/select/documents.js";
import { storedBytes } from "../export/select/selection.js";
import { usageOf } from "../export/select/usage.js";
import type { Columns } from "./data.js";
import { MAX_TITLE_LENGTH } from "./limits.js";
import { runsOf, toRuns, type Runs } from "./runs.js";

/** Like the command line, a report lists and counts each captured spelling, so it has numbers of its own. */
export class Rows {
  readonly columns: Columns = { urls: [], titles: [], bytes: [], pageCount: 0 };
  /** Their addresses, ascending. */
  readonly documents: Uint32Array;
  /** Where the rows of each page start, and then those of each document. */
  readonly #starts = [0];
  readonly #placeOfDocument = new Map<number, number>();

  constructor(
    private readonly crawl: Crawl,
    withDocuments: boolean,
  ) {
    const { pages, addresses, records } = crawl;
    for (let page = 0; page < pages.count; page++) {
      this.#add(pages.address(page), pages.spellings(page), pages.title(page)?.slice(0, MAX_TITLE_LENGTH) ?? "");
    }
    this.columns.pageCount = this.columns.urls.length;
    this.documents = usageOf(crawl)
      .layout.files.filter((file) => withDocuments && isDocument(crawl, file))
      .sort();
    for (const file of this.documents) {
      this.#placeOfDocument.set(file, this.#starts.length - 1);
      this.#add(file, [...new Set(Array.from(addresses.records(file), (record) => records.url(record)))].sort(), "");
    }
  }

  of(page: number): number[] {
    return Array.from({ length: this.#starts[page + 1] - this.#starts[page] }, (_, at) => this.#starts[page] + at);
  }

  isDocument(address: number): boolean {
    return this.#placeOfDocument.has(address);
  }

  /** Empty unless it is a page or a document. */
  at(address: number): number[] {
    const place = this.#placeOfDocument.get(address) ?? this.crawl.addresses.page(address);
    return place === NONE ? [] : this.of(place);
  }

  runs(ascendingPages: Iterable<number>): Runs {
    return toRuns([...ascendingPages].flatMap((page) => this.of(page)));
  }

  run({ first, end }: PageRun): Runs {
    return [this.#starts[first], this.#starts[end] - this.#starts[first]];
  }

  runsAt(addresses: Iterable<number>): Runs {
    return runsOf([...addresses].flatMap((address) => this.at(address)));
  }

  #add(address: number, spellings: readonly string[], title: string): void {
    const { addresses, records } = this.crawl;
    const captured = new Set([...addresses.records(address)].flatMap((record) => [...records.capture(record)]));
    spellings.forEach((url, index) => {
      this.columns.urls.push(url);
      this.columns.titles.push(title);
      this.columns.bytes.push(index === 0 ? storedBytes(this.crawl, captured) : 0);
    });
    this.#starts.push(this.columns.urls.length);
  }
}
