// Compares states with what Chromium itself says of the same pages. scripts/measure starts it in the project's folder.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { articleScore } from "./quality/articles";
import { missingControls, missingWords } from "./quality/coverage";
import { nameCases } from "./quality/names";
import { Reference } from "./quality/reference";
import { corpus } from "./site/corpus";
import { Site } from "./site/server";
import { Agentweb, LAUNCH } from "./tools/agentweb";

const MAX_STATE_TOKENS = 2750;
const verbose = process.argv.includes("--verbose");
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

async function measurePage(name: string, site: Site, agent: Agentweb, reference: Reference) {
  const file = (base: string): string => readFileSync(join(corpus, name, base), "utf8");
  const url = site.serve(`/${name}`, file("source.html"));
  const state = await agent.call("navigate", { url });
  const whole = await agent.call("snapshot", { max_tokens: 0 });
  await reference.open(url);
  const [controls, text] = [await reference.controls(), await reference.text()];
  const words = missingWords(text, whole);
  const inView = controls.filter((control) => control.inView);
  const lost = missingControls(controls, whole);
  await reference.open(site.serve(`/${name}.expected`, file("expected.html")));
  const f1 = await articleScore(agent, await reference.text());
  const cut = missingControls(inView, state).length - missingControls(inView, whole).length;
  if (verbose) console.error(name, { controls: lost.slice(0, 20), words: words.missing.slice(0, 60).join(" ") });
  return {
    name,
    tokens: encode(state).length,
    controls: controls.length,
    "controls missing": lost.length,
    words: words.total,
    "words missing": words.missing.length,
    "cut from view": cut,
    "says so": cut === 0 || state.includes("<!-- trimmed"),
    f1: Number(f1.toFixed(3)),
  };
}

function verdict(what: string, value: string, met: boolean): void {
  console.log(`${met ? "met   " : "MISSED"} ${what}: ${value}`);
  if (!met) process.exitCode = 1;
}

function share(what: string, missing: number, total: number, target: number): void {
  const rate = 1 - missing / total;
  verdict(what, `${total - missing} of ${total}, ${(rate * 100).toFixed(2)}%`, rate >= target);
}

async function measure(site: Site, agent: Agentweb, reference: Reference): Promise<void> {
  const pages = [];
  for (const name of readdirSync(corpus).filter((name) => existsSync(join(corpus, name, "source.html")))) {
    pages.push(await measurePage(name, site, agent, reference));
  }
  console.table(pages);
  const names = await nameCases(join(corpus, "..", "accname"), site, reference);
  // States print a no-break space as a plain one, which is what an agent would search for.
  const wrong = names.filter((one) => one.got !== one.expected.replace(/\s+/g, " ").trim());
  const exact = names.filter((one) => one.got === one.expected).length;
  console.log(`names: ${exact} of ${names.length} are equal if no-break spaces must be kept`);
  for (const one of wrong) console.log(`name: ${one.name}: got "${one.got}", expected "${one.expected}"`);

  const tokens = pages.map((page) => page.tokens).sort((a, b) => a - b);
  const [median, largest] = [tokens[tokens.length >> 1], Math.max(...tokens)];
  const f1 = sum(pages.map((page) => page.f1)) / pages.length;
  const cut = pages.filter((page) => page["cut from view"] > 0);
  share("controls", sum(pages.map((p) => p["controls missing"])), sum(pages.map((p) => p.controls)), 0.99);
  share("words", sum(pages.map((p) => p["words missing"])), sum(pages.map((p) => p.words)), 0.99);
  share("names", wrong.length, names.length, 0.97);
  verdict("tokens of a default state", `median ${median}, largest ${largest}`, largest <= MAX_STATE_TOKENS);
  verdict(
    "states that cut controls of the viewport",
    `${cut.length}`,
    cut.every((page) => page["says so"]),
  );
  verdict("mean F1 of read_page", f1.toFixed(3), f1 >= 0.97);
}

if (existsSync(corpus)) {
  const [site, agent, reference] = [await new Site().start(), new Agentweb(LAUNCH), new Reference()];
  try {
    await agent.start();
    await measure(site, agent, reference);
  } finally {
    site.close();
    await agent.close();
    await reference.close();
  }
} else {
  console.error(`measure: ${corpus} does not exist. Set BENCH_CORPUS to the folder that holds pages/ and accname/.`);
  process.exitCode = 2;
}
