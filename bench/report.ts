// Prints the results as Markdown.
import { median, type Results } from "./results";
import type { Contender } from "./tools/all";
import { IDLE_SECONDS } from "./work/idle";
import { tasks } from "./work/tasks";

/** Label, workload, measure, and the most that agentweb may take as a share of the best peer. */
const ROWS: [string, string, string, number][] = [
  ["process start to first state, ms", "start", "ms", 0.7],
  ["open and see a real saved page, ms", "real", "ms", 0.75],
  ["open and see an application's page, ms", "applications", "ms", 0.75],
  ["open and see 100 elements, ms", "100", "open", 0.8],
  ["open and see 10,000 elements, ms", "10k", "open", 0.4],
  ["click and see, 100 elements, ms", "100", "click", 0.4],
  ["click and see, 10,000 elements, ms", "10k", "click", 0.03],
  ["add 10 items in a React to-do app, ms", "todo", "ms", 0.55],
  ["tokens for those 10 items", "todo", "tokens", 0.22],
  ["tokens for a click that changes one line", "100", "tokens", 0.035],
  ["tokens for a real page", "real", "tokens", 0.25],
  ["tokens for an application's page", "applications", "tokens", 0.25],
];

export function markdown(head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function figure(value: number | undefined): string {
  return value?.toLocaleString("en-US", { maximumFractionDigits: value < 100 ? 1 : 0 }) ?? "";
}

function ratio(ours: number | undefined, theirs: number | undefined): number | undefined {
  return ours === undefined || theirs === undefined ? undefined : ours / theirs;
}

function cell(results: Results, tool: string, workload: string, text: string): string {
  if (!results.failed(tool, workload)) return text;
  return text ? `${text} (some failed)` : "failed";
}

/** A fast step counts for nothing while another of its workload fails. */
function verdict(results: Results, workload: string, value: number, limit: number): string {
  return value <= limit && !results.failed("agentweb", workload) ? "met" : "**missed**";
}

function comparison(results: Results, tools: Contender[]): string {
  const rivals = [{ title: "To the best peer", kinds: ["peer"] }];
  if (tools.some((tool) => tool.kind === "tuned")) rivals.push({ title: "With tuned peers", kinds: ["peer", "tuned"] });
  const rows = ROWS.flatMap(([label, workload, measure, target]) => {
    const of = (tool: string) => results.median(tool, workload, measure);
    const cells = tools.map(({ name }) => cell(results, name, workload, figure(of(name))));
    const ratios = rivals.map(({ kinds }) => {
      const theirs = tools.filter((tool) => kinds.includes(tool.kind)).flatMap((tool) => of(tool.name) ?? []);
      const share = ratio(of("agentweb"), theirs.length > 0 ? Math.min(...theirs) : undefined);
      return share === undefined ? "" : `${share.toFixed(3)}× ${verdict(results, workload, share, target)}`;
    });
    return cells.some(Boolean) ? [[label, ...cells, `${target}×`, ...ratios]] : [];
  });
  return markdown(["Work", ...tools.map((tool) => tool.name), "Target", ...rivals.map((rival) => rival.title)], rows);
}

function ownChecks(results: Results): string {
  const ours = (workload: string, measure: string) => results.median("agentweb", workload, measure);
  const rows: string[][] = [];
  const check = (
    label: string,
    workload: string,
    value: number | undefined,
    unit: string,
    limit: number,
    from = "",
  ) => {
    if (value === undefined) return;
    const shown = limit === 0 ? String(Number(value.toPrecision(2))) : figure(value);
    rows.push([label, `${shown}${unit}${from}`, `${limit}${unit}`, verdict(results, workload, value, limit)]);
  };
  const share = (label: string, top: number | undefined, bottom: number | undefined, limit: number) =>
    check(label, "100k", ratio(top, bottom), "×", limit, ` (${figure(top)} ms to ${figure(bottom)} ms)`);
  const all = (measure: string) => results.samples.filter((sample) => sample.measure === measure);

  check("process start to the answer to `initialize`", "", median(all("initialize").map((s) => s.value)), " ms", 30);
  const memory = all("memory").toSorted((a, b) => b.value - a.value);
  const most = memory.find((sample) => sample.workload !== "100k");
  check("the server's peak resident memory", "", most?.value, " MB", 40, ` (workload ${most?.workload})`);
  check("that peak at 100,000 elements", "100k", memory.find((s) => s.workload === "100k")?.value, " MB", 50);
  share(
    "click and see at 100,000 elements, to the floor",
    ours("100k", "click"),
    results.median("floor", "100k", "click"),
    3,
  );
  share("first state at 100,000 elements, to 10,000", ours("100k", "open"), ours("10k", "open"), 10);
  const [large, small] = [results.median("floor", "100k", "open"), results.median("floor", "10k", "open")];
  if (large && small)
    rows.push([
      "the floor's own growth",
      `${figure(large / small)}× (${figure(large)} ms to ${figure(small)} ms)`,
      "",
      "",
    ]);
  const worst = (measure: string) => results.values("agentweb", "idle", measure).sort((a, b) => b - a)[0];
  check(`script time in ${IDLE_SECONDS} idle seconds`, "idle", worst("script"), " ms", 0);
  check(`layouts and style passes in ${IDLE_SECONDS} idle seconds`, "idle", worst("layouts"), "", 0);
  return markdown(["agentweb", "Measured", "At most", "Verdict"], rows);
}

function wholeTasks(results: Results, tools: Contender[]): string {
  const servers = tools.filter((tool) => tool.kind !== "floor").map((tool) => tool.name);
  const rows = tasks.flatMap(({ name }) => {
    const cells = servers.map((tool) => {
      const [calls, total] = [results.median(tool, name, "calls"), results.median(tool, name, "total")];
      return cell(results, tool, name, calls === undefined ? "" : `${calls} / ${figure(total)}`);
    });
    return cells.some(Boolean) ? [[name, ...cells]] : [];
  });
  const list = (tool: string) => figure(results.samples.find((s) => s.tool === tool && s.measure === "list")?.value);
  if (rows.length > 0) rows.push(["tokens of the tool list, part of each", ...servers.map(list)]);
  return markdown(["Task: calls / tokens", ...servers], rows);
}

export function failures(results: Results): string {
  const lines = results.failures.map(
    ({ tool, workload, key, reason }) =>
      `- ${tool} failed ${`${workload} ${key}`.trim()}: ${reason.replace(/\s+/g, " ")}`,
  );
  return [...new Set(lines)].join("\n");
}

export function report(results: Results, tools: Contender[]): string {
  const parts = [comparison(results, tools), ownChecks(results), wholeTasks(results, tools), failures(results)];
  return parts.filter(Boolean).join("\n\n");
}
