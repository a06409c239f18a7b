/** A result holds at most this many values, about 200 MB as JSON. More are refused unless they go to a file. */
export const MOST_RETURNED_VALUES = 5_000_000;
