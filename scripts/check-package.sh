#!/usr/bin/env bash
# Installs sitecarve as users do, from the packed tarball and from a git URL, and runs the main job with each.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
crawl="$project/fixtures/chemistry/crawl.warc.gz"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The README's first command, which has to work a second time too.
(cd "$project" && npm start --silent && npm start --silent >/dev/null)

(cd "$project" && npm pack --silent --pack-destination "$scratch" >/dev/null)

for source in "$scratch"/sitecarve-*.tgz "git+file://$project"; do
  echo "Installing from $source"
  cd "$(mktemp -d "$scratch/user-XXXX")"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --silent "$source"

  npx sitecarve filter "$crawl" -o command.wacz --report report.html --quiet >/dev/null
  test -s report.html
  node --input-type=module -e '
    import { filter } from "sitecarve";
    await filter([process.argv[1]], { output: "library.warc.gz" });
  ' "$crawl"
  npx sitecarve verify command.wacz library.warc.gz --against "$crawl"
done
