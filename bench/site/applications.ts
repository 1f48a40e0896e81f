// Pages of real applications, each saved with its styles, scripts and data as a HAR file.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shows } from "../tools/tool";
import { corpus, type SavedPage } from "./corpus";
import type { Site } from "./server";

export const applications = join(corpus, "../applications");

interface Entry {
  request: { method: string; url: string };
  response: { status: number; content: { mimeType: string; text?: string; encoding?: "base64" } };
}

/** NAME.har begins with its page, and NAME.txt has a phrase that shows once that page is ready. */
export function savedApplications(): SavedPage[] {
  const files = existsSync(applications) ? readdirSync(applications) : [];
  return files
    .filter((file) => file.endsWith(".har"))
    .map((file) => {
      const name = file.slice(0, -".har".length);
      const read = (extension: string) => readFileSync(join(applications, name + extension), "utf8");
      const serveOn = (site: Site) => serve(site, JSON.parse(read(".har")).log.entries);
      return { name, result: shows(read(".txt").trim()), serveOn };
    });
}

function serve(site: Site, entries: Entry[]): string {
  const addresses = entries
    .filter(({ request, response }) => request.method === "GET" && response.status === 200)
    .map(({ request, response: { content } }) => {
      const body = Buffer.from(content.text ?? "", content.encoding ?? "utf8");
      const { pathname, search } = new URL(request.url);
      return site.serveFile(pathname, content.mimeType, body) + search;
    });
  if (!addresses[0]) throw new Error("The HAR file has no page.");
  return addresses[0];
}
