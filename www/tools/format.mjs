// npm run format

import { needComponent, needNodePackages, needPythonTools } from "./setup.mjs";
import { main, run, runPackage } from "./shell.mjs";

await main(async () => {
  needComponent("rustfmt");
  run("cargo", ["fmt", "--all"]);
  needPythonTools();
  run("ruff", ["check", "--select", "I", "--fix-only"]);
  run("ruff", ["format"]);
  needNodePackages();
  runPackage("@biomejs/biome", "biome", ["check", "--write"]);
});
