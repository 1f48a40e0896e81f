// Real saved pages, read in place.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "../tools/tool";
import type { Site } from "./server";

export const corpus = join(process.env.BENCH_CORPUS ?? "../shared/corpus", "pages");
// The set's constructed cases are all smaller than this.
const MIN_BYTES = 10_000;
const MIN_PHRASES = 3;

export interface SavedPage {
  name: string;
  result: Result;
  /** Returns the page's address. */
  serveOn(site: Site): string;
}

export function savedPages(): SavedPage[] {
  if (!existsSync(corpus)) return [];
  return readdirSync(corpus).flatMap((name) => {
    const file = join(corpus, name, "source.html");
    const html = existsSync(file) ? readFileSync(file, "utf8") : "";
    const serveOn = (site: Site) => site.serve(`/${name}/`, html);
    return Buffer.byteLength(html) < MIN_BYTES ? [] : [{ name, result: someText(html), serveOn }];
  });
}

/** A reply shows the page if it has several phrases of the body. A title alone, or an error page, has not. */
function someText(html: string): Result {
  const body = html.replace(/<(title|script|style|noscript)\b.*?<\/\1>/gis, "");
  // Letters and spaces only, which no tool escapes.
  const phrases = [
    ...new Set(Array.from(body.matchAll(/>\s*(\p{L}[\p{L} ]{10,30}\p{L})/gu), (match) => match[1] ?? "")),
  ];
  return {
    clues: [phrases[0] ?? ""],
    isIn: (reply) => phrases.filter((phrase) => reply.includes(phrase)).length >= MIN_PHRASES,
  };
}
