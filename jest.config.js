const shared = {
  testEnvironment: "node",
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2023", parser: { syntax: "typescript" } } }] },
  moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": "$1" },
  roots: ["<rootDir>/test"],
};

/** Tests that start many processes, read whole crawls or try many random cases. `npm run test:quick` leaves them out. */
const SLOW = [
  "surface",
  "(diff|docs|fixtures|takedown)/.*",
  "archive/(http|properties|temporary-files|warc-writer)",
  "boundary/(methods|auto/(accuracy|explain|kinds|shapes))",
  "cli/(collection|compare|filter|program)",
  "cluster/real-pages",
  "crawl/(memory|properties|threads)",
  "export/(credentials|deduplicated|deposit|outputs|properties|real-crawls|scenarios|scope/(files|rules|warnings))",
  "features/(against-cheerio|limits|resolve|tokenizer)",
  "jobs/(?!inputs|options).*",
  "labels/saved-overrides",
  "report/(boundary-report|collection-reports|downloads)",
  "verify/(proof|records)",
].map((name) => `/test/${name}\\.test\\.ts$`);

/** `quick` and `slow` need Node alone; the other projects each need a program that .ci/run installs. */
export default {
  testTimeout: 120_000,
  maxWorkers: "100%",
  projects: [
    {
      ...shared,
      displayName: "quick",
      testRegex: "\\.test\\.ts$",
      testPathIgnorePatterns: [...SLOW, "/test/(browser|spark)/"],
    },
    { ...shared, displayName: "slow", testRegex: SLOW },
    { ...shared, displayName: "browser", testRegex: "/test/browser/.*\\.test\\.ts$" },
    { ...shared, displayName: "spark", testRegex: "/test/spark/.*\\.test\\.ts$" },
  ],
};
