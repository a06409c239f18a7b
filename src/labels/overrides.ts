/** A person's corrections to one seed's boundary. */
export interface Overrides {
  /** True for in, false for out, undefined where no rule speaks of the URL. The longest match wins. */
  verdict(url: string): boolean | undefined;
}
