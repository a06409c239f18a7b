const shared = {
  testEnvironment: "node",
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2023", parser: { syntax: "typescript" } } }] },
  moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": "$1" },
  roots: ["<rootDir>/test"],
};

/** `unit` needs Node alone; the other projects each need a program that .ci/run installs. */
export default {
  testTimeout: 120_000,
  maxWorkers: "100%",
  projects: [
    { ...shared, displayName: "unit", testRegex: "\\.test\\.ts$", testPathIgnorePatterns: ["/test/(browser|spark)/"] },
    { ...shared, displayName: "browser", testRegex: "/test/browser/.*\\.test\\.ts$" },
    { ...shared, displayName: "spark", testRegex: "/test/spark/.*\\.test\\.ts$" },
  ],
};
