// A value past any of these is a usage error. At the first two together, a web has 20 million links.

export const MOST_GROWTH_STEPS = 100_000;
export const MOST_LINKS = 200;
export const MOST_WORDS = 1000;
export const MOST_GRAPHS = 1000;
