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
  "docs/.*",
  "fixtures/.*",
  "cli/(collection|compare|filter|program)",
  "archive/(properties|warc-writer)",
  "boundary/auto/(accuracy|explain|kinds)",
  "cluster/real-pages",
  "crawl/(memory|threads)",
  "export/(properties|real-crawls|scope/files)",
  "features/limits",
  "jobs/(build-index|inspect|simulate|unsteady-files|write)",
  "labels/saved-overrides",
  "report/downloads",
  "takedown/(archives|copies)",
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
