import { NONE, type Crawl, type PageRange } from "../crawl/crawl.js";
import { isDocument } from "../export/select/documents.js";
import { storedBytes } from "../export/select/selection.js";
import { usageOf } from "../export/usage/usage.js";
import type { RowColumns } from "./boundary-data.js";
import { MAX_SHOWN_TITLE_LENGTH } from "./html.js";
import { packRows, packSortedRows, type RowSet } from "./row-set.js";

/**
 * Gives the report's row numbers for a crawl's pages and addresses. They differ because a report, like the command
 * line, lists and counts /chem/ and /chem/index.html apart.
 */
export class RowNumbers {
  readonly columns: RowColumns = { urls: [], titles: [], bytes: [], pageCount: 0 };
  /** The addresses of the documents, ascending. */
  readonly documents: Uint32Array;
  /** Where the rows of each page start, and then those of each document. */
  readonly #starts = [0];
  readonly #indexOfDocument = new Map<number, number>();

  constructor(
    private readonly crawl: Crawl,
    withDocuments: boolean,
  ) {
    const { pages, addresses, records } = crawl;
    for (let page = 0; page < pages.count; page++) {
      this.#add(pages.address(page), pages.spellings(page), pages.title(page)?.slice(0, MAX_SHOWN_TITLE_LENGTH) ?? "");
    }
    this.columns.pageCount = this.columns.urls.length;
    this.documents = usageOf(crawl)
      .inventory.files.filter((file) => withDocuments && isDocument(crawl, file))
      .sort();
    for (const file of this.documents) {
      this.#indexOfDocument.set(file, this.#starts.length - 1);
      this.#add(file, [...new Set(Array.from(addresses.records(file), (record) => records.url(record)))].sort(), "");
    }
  }

  ofPage(page: number): number[] {
    return Array.from({ length: this.#starts[page + 1] - this.#starts[page] }, (_, at) => this.#starts[page] + at);
  }

  isDocument(address: number): boolean {
    return this.#indexOfDocument.has(address);
  }

  /** The rows of an address: none, unless it is a page or a document. */
  at(address: number): number[] {
    const index = this.#indexOfDocument.get(address) ?? this.crawl.addresses.page(address);
    return index === NONE ? [] : this.ofPage(index);
  }

  setOf(ascendingPages: Iterable<number>): RowSet {
    return packSortedRows([...ascendingPages].flatMap((page) => this.ofPage(page)));
  }

  setOfRange({ first, end }: PageRange): RowSet {
    return [this.#starts[first], this.#starts[end] - this.#starts[first]];
  }

  setAt(addresses: Iterable<number>): RowSet {
    return packRows([...addresses].flatMap((address) => this.at(address)));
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
