// Reads the options, runs the rounds and prints the report. scripts/bench starts it in the project's folder.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { browserGone, describeMachine, packageVersion, residentMB } from "./machine";
import { profile } from "./profile";
import { failures, report } from "./report";
import { Results } from "./results";
import { shellCommands } from "./shell";
import { applications, savedApplications } from "./site/applications";
import { corpus, savedPages } from "./site/corpus";
import { Site } from "./site/server";
import { Agentweb, binary } from "./tools/agentweb";
import { type Contender, contenders } from "./tools/all";
import type { Browsing } from "./tools/tool";
import { idle } from "./work/idle";
import { steps } from "./work/steps";
import { tasks } from "./work/tasks";
import { Trial, type Workload } from "./work/trial";

const workloads = [...steps, idle, ...tasks];
const names = (list: { name: string }[]) => list.map((item) => item.name).join(",");
const USAGE = `Usage: scripts/bench [options]
  --work LIST     of ${names(workloads)}; "tasks" is the last five
  --tools LIST    of ${names(contenders)}
  --rounds N      3 by default
  --json FILE     also save every sample
  --shell         only time shell commands, which a run with no options does last
  --verbose       print each call and the start of its reply
  --profile WORK  print the extractor's costliest functions on one workload
BENCH_CORPUS names the folder that holds pages/ and applications/, and CHROME_PATH the browser.`;

const results = new Results();
let running: Browsing | undefined;

function pick<T extends { name: string }>(all: T[], list: string | undefined): T[] {
  const wanted = (list ?? names(all)).split(",");
  const unknown = wanted.find((name) => !all.some((item) => item.name === name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${names(all)}.`);
  return all.filter((item) => wanted.includes(item.name));
}

async function attempt(workload: Workload, name: string, tool: Browsing, verbose: boolean): Promise<void> {
  const site = await new Site().start();
  const trial = new Trial(tool, site, results, name, workload.name);
  running = tool;
  try {
    await workload.run(trial);
    if (tool instanceof Agentweb && tool.pid) {
      trial.record("initialize", tool.initializeMs);
      trial.record("memory", residentMB(tool.pid));
    }
  } catch (error) {
    trial.fail(error);
  }
  site.close();
  if (!verbose) return;
  for (const { request, reply, ms } of tool.calls)
    console.error(`> ${request} (${ms.toFixed(1)} ms)\n${reply.slice(0, 1500)}`);
}

async function stop(): Promise<void> {
  await running?.close();
  await browserGone();
}

async function measure(work: Workload[], tools: Contender[], rounds: number, verbose: boolean): Promise<void> {
  // The first launch reads the browser from disk, which no tool should pay for.
  const [first] = steps;
  const floor = contenders.find((tool) => tool.kind === "floor");
  if (first && floor) await attempt({ ...first, name: "warm-up" }, floor.name, floor.create(), false).finally(stop);
  for (let round = 0; round < rounds; round++) {
    for (const workload of work) {
      const able = tools.filter((tool) => workload.kinds?.includes(tool.kind) ?? true);
      // The order turns each round, so that no tool always follows the same state of the machine.
      const turn = round % able.length;
      for (const tool of [...able.slice(turn), ...able.slice(0, turn)]) {
        console.error(`round ${round + 1} of ${rounds}: ${workload.name}, ${tool.name}`);
        await attempt(workload, tool.name, tool.create(), verbose).finally(stop);
      }
    }
  }
}

function heading(tools: Contender[], rounds: number): string {
  const peers = [...new Set(tools.flatMap((tool) => tool.package ?? []))].map(packageVersion);
  const versions = [execFileSync(binary, ["version"], { encoding: "utf8" }).trim(), ...peers].join(", ");
  return `${describeMachine()}.\n${versions}.\nMedians of ${rounds} ${rounds === 1 ? "round" : "rounds"}.`;
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      work: { type: "string" },
      tools: { type: "string" },
      rounds: { type: "string", default: "3" },
      json: { type: "string" },
      profile: { type: "string" },
      verbose: { type: "boolean", default: false },
      shell: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);
  if (values.shell) return console.log(await shellCommands());
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds takes a whole number from 1.");
  const tools = pick(contenders, values.tools);
  let work = values.profile
    ? pick([...steps, ...tasks], values.profile)
    : pick(workloads, values.work?.replace("tasks", names(tasks)));
  for (const [workload, folder, pages] of [
    ["real", corpus, savedPages()],
    ["applications", applications, savedApplications()],
  ] as const) {
    if (pages.length > 0 || !work.some(({ name }) => name === workload)) continue;
    console.log(`The workload "${workload}" is skipped: ${folder} has no pages.\n`);
    work = work.filter(({ name }) => name !== workload);
  }

  if (values.profile) {
    for (const workload of work) {
      console.log(await profile((agent) => attempt(workload, "agentweb", agent, values.verbose)));
    }
    console.log(failures(results));
  } else {
    await measure(work, tools, rounds, values.verbose);
    console.log(`${heading(tools, rounds)}\n\n${report(results, tools)}`);
    if (!values.work && !values.tools) console.log(`\n${await shellCommands()}`);
  }
  if (values.json) writeFileSync(values.json, JSON.stringify(results));
  if (results.failures.some((failure) => failure.tool === "agentweb")) process.exitCode = 1;
}

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop().finally(() => process.exit(130)));
main().catch((error: Error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 2;
});
