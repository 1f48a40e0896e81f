// Runs the extractor's name computation on the web-platform-tests cases, many of which are not controls.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import type { Site } from "../site/server";
import type { Reference } from "./reference";

interface NameCase {
  name: string;
  expected: string;
  got: string;
}

const ENTRY = `import { accessibleName } from "./read/names";
import { roleOf } from "./read/roles";
globalThis.cases = [...document.querySelectorAll("[data-expectedlabel]")].map((element) => ({
  name: element.dataset.testname,
  expected: element.dataset.expectedlabel,
  got: accessibleName(element, roleOf(element)),
}));`;

export async function nameCases(folder: string, site: Site, reference: Reference): Promise<NameCase[]> {
  const bundle = buildSync({ stdin: { contents: ENTRY, resolveDir: "inject/src" }, bundle: true, write: false });
  const cases: NameCase[] = [];
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".html"))) {
    await reference.open(site.serve(`/${file}`, readFileSync(join(folder, file), "utf8")));
    cases.push(...(await reference.evaluate<NameCase[]>(`${bundle.outputFiles[0]?.text}; cases`)));
  }
  return cases;
}
