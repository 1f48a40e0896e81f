// The workloads that time single steps.
import { deepStrictEqual } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { savedApplications } from "../site/applications";
import { type SavedPage, savedPages } from "../site/corpus";
import { serveTodo, sized } from "../site/pages";
import { shows } from "../tools/tool";
import { SERVERS, type Trial, type Workload } from "./trial";

const STARTS_AT = shows("Count: 0 clicks", "Part 0");
const ITEMS = [
  "Buy milk",
  "Book the dentist",
  "Water the plants",
  "Pay the rent",
  "Return the drill",
  "Renew the passport",
  "Clean the oven",
  "Fix the bicycle",
  "Post the parcel",
  "Charge the camera",
];

async function start(trial: Trial) {
  const url = trial.site.serve("/", sized(100));
  const began = performance.now();
  await trial.tool.start();
  await trial.tool.open(url, STARTS_AT);
  trial.record("ms", performance.now() - began);
}

async function openEach(trial: Trial, pages: SavedPage[]) {
  await trial.warmUp();
  for (const { name, result, serveOn } of pages) {
    try {
      const url = serveOn(trial.site);
      const calls = await trial.callsOf(() => trial.tool.open(url, result));
      trial.recordTime("ms", calls, name);
      trial.recordTokens(calls, name);
    } catch (error) {
      trial.fail(error, name);
    }
    await trial.leave();
  }
}

function addOne(trial: Trial, count: number): Promise<void> {
  return trial.tool.click({ role: "button", name: "Add one" }, shows("Count: ", `Count: ${count} clicks`));
}

function openAndClick(elements: number, opens: number, clicks: number) {
  return async (trial: Trial) => {
    const url = trial.site.serve("/", sized(elements));
    await trial.warmUp();
    for (let open = 0; open < opens; open++) {
      if (open > 0) await trial.leave();
      trial.recordTime("open", await trial.callsOf(() => trial.tool.open(url, STARTS_AT)));
    }
    for (let count = 1; count <= clicks; count++) {
      const calls = await trial.callsOf(() => addOne(trial, count));
      trial.recordTime("click", calls);
      if (elements === 100) trial.recordTokens(calls);
    }
  };
}

async function todo(trial: Trial) {
  let held: string[] | undefined;
  trial.site.serve("/todo", (values) => {
    held = values.getAll("item");
    return "";
  });
  await trial.warmUp();
  await trial.tool.open(serveTodo(trial.site), shows("Listed: 0 in all"));
  const calls = await trial.callsOf(async () => {
    for (const [index, item] of ITEMS.entries()) {
      const { isIn } = shows(item, `Listed: ${index + 1} in all`);
      await trial.server.enter({ role: "textbox", name: "New item" }, item, { clues: [item, "Listed"], isIn });
    }
  });
  await trial.leave();
  for (let tries = 0; !held && tries < 100; tries++) await sleep(20);
  deepStrictEqual(held, ITEMS);
  trial.recordTime("ms", calls);
  trial.recordTokens(calls);
}

export const steps: Workload[] = [
  { name: "start", run: start },
  { name: "real", run: (trial) => openEach(trial, savedPages()) },
  // The floor cannot tell when a page that a script draws is ready.
  { name: "applications", kinds: SERVERS, run: (trial) => openEach(trial, savedApplications()) },
  { name: "100", run: openAndClick(100, 7, 11) },
  { name: "10k", run: openAndClick(10_000, 3, 5) },
  { name: "100k", kinds: ["agentweb", "floor"], run: openAndClick(100_000, 1, 11) },
  { name: "todo", kinds: SERVERS, run: todo },
];
