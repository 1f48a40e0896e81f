// The tools that a page offers through WebMCP: https://webmachinelearning.github.io/webmcp/

import type { SiteCall, SiteTool } from "../protocol";
import { Refused } from "./refusal";

interface Registered {
  name: string;
  description: string;
  /** Chromium 150 gives it as JSON text, and takes the arguments as text too. */
  inputSchema?: object | string;
  annotations?: { readOnlyHint?: boolean };
}

interface ModelContext {
  getTools(): Promise<Registered[]>;
  executeTool(tool: Registered, input: unknown): Promise<string | null>;
}

function modelContext(): ModelContext {
  const context = (document as { modelContext?: ModelContext }).modelContext;
  if (context?.getTools) return context;
  const remedy = "It needs a secure page, and a browser started with --browser-args=--enable-features=WebMCP.";
  throw new Refused("not_found", `WebMCP is not available here. ${remedy}`);
}

export async function siteTools(): Promise<SiteTool[]> {
  return (await modelContext().getTools()).map(({ name, description, inputSchema, annotations }) => ({
    name,
    description,
    schema: typeof inputSchema === "object" ? JSON.stringify(inputSchema) : (inputSchema ?? ""),
    readOnly: annotations?.readOnlyHint,
  }));
}

export async function callSiteTool({ name, args }: SiteCall): Promise<string> {
  const offered = await modelContext().getTools();
  const [tool, twin] = offered.filter((candidate) => candidate.name === name);
  if (!tool)
    throw new Refused(
      "not_found",
      `The page has no such tool. It has: ${offered.map((one) => one.name).join(", ") || "none"}.`,
    );
  if (twin) throw new Refused("ambiguous", `Several frames offer ${name}. Navigate to the frame that you mean.`);
  try {
    const input: unknown = typeof tool.inputSchema === "string" ? args : JSON.parse(args);
    return (await modelContext().executeTool(tool, input)) ?? "";
  } catch (error) {
    throw new Refused("invalid_argument", `The page's tool failed: ${String(error).slice(0, 500)}`);
  }
}
