// Times whole shell commands against a running daemon, from the start of the process to its end.
import { execFile } from "node:child_process";
import { chmodSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { browser, browserGone, environment, packages, scratch } from "./machine";
import { markdown } from "./report";
import { median } from "./results";
import { sized } from "./site/pages";
import { Site } from "./site/server";
import { binary } from "./tools/agentweb";

const REPEATS = 21;

interface Shell {
  name: string;
  program: string;
  env: Record<string, string>;
  open: string;
  /** The commands of each row. Several in one row are needed to see the result. */
  rows: string[][][];
  close: string[];
}

const ROWS = ["print the version, ms", "list the tabs, ms", "click and see, 100 elements, ms"];

function shells(): Shell[] {
  const sockets = mkdtempSync(join(scratch, "s"));
  const peer = join(packages, `agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
  chmodSync(peer, 0o755);
  const click = ["find", "role", "button", "click", "--name", "Add one"];
  return [
    {
      name: "agentweb",
      program: binary,
      env: { XDG_RUNTIME_DIR: sockets, CHROME_PATH: browser, AGENTWEB_ISOLATED: "true", AGENTWEB_HEADLESS: "true" },
      open: "navigate",
      rows: [[["version"]], [["list_pages"]], [["click", "btn-add-one"]]],
      close: ["close", "--all"],
    },
    {
      name: "agent-browser",
      program: peer,
      env: {
        AGENT_BROWSER_EXECUTABLE_PATH: browser,
        AGENT_BROWSER_SOCKET_DIR: sockets,
        AGENT_BROWSER_NO_VERSION_CHECK: "1",
      },
      open: "open",
      rows: [[["--version"]], [["tab", "list"]], [click, ["snapshot", "--compact"]]],
      close: ["close"],
    },
  ];
}

async function measure(shell: Shell, url: string): Promise<number[]> {
  const run = async (args: string[]): Promise<string> =>
    (await promisify(execFile)(shell.program, args, { env: { ...environment, ...shell.env } })).stdout;
  try {
    await run([shell.open, url]);
    const medians = [];
    let last = "";
    for (const commands of shell.rows) {
      const times = [];
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        const began = performance.now();
        for (const command of commands) last = await run(command);
        times.push(performance.now() - began);
      }
      medians.push(median(times) ?? Number.NaN);
    }
    if (!last.includes(`Count: ${REPEATS} clicks`)) throw new Error(`${shell.name} did not show its clicks: ${last}`);
    return medians;
  } finally {
    await run(shell.close);
    await browserGone();
  }
}

export async function shellCommands(): Promise<string> {
  const site = await new Site().start();
  const url = site.serve("/", sized(100));
  const [all, columns] = [shells(), [] as number[][]];
  try {
    for (const shell of all) columns.push(await measure(shell, url));
  } finally {
    site.close();
  }
  const rows = ROWS.map((label, row) => [label, ...columns.map((times) => times[row]?.toFixed(1) ?? "")]);
  return markdown(["From the shell", ...all.map((shell) => shell.name)], rows);
}
