// Finds the one place in a text that an edit means, and the least that must change there.

import { Refused } from "../act/refusal";

const MAX_COMPARED_TOKENS = 600;
const MAX_CHANGES = 20;
const TOKENS = /\s+|[\p{L}\p{N}\p{M}]+|[^\s\p{L}\p{N}\p{M}]+/gu;

/** `text` goes in place of what lies from one offset to another. */
export interface Change {
  from: number;
  to: number;
  text: string;
}

/** Where a text, letter for letter, is `old`. */
export function exactPlace(text: string, old: string, id: string): number {
  const at = text.indexOf(old);
  if (at >= 0 && text.includes(old, at + 1)) throw ambiguous(id);
  if (at >= 0) return at;
  throw absent(id, loosely(old).test(text) ? "It is there with other spaces or line ends." : "");
}

/** The changes of an edit in rich text, the last first. Words that stay are left alone, and keep their formatting. */
export function richChanges(text: string, old: string, replacement: string, id: string): Change[] {
  const plain = (some: string): string => some.replaceAll("\u00a0", " ");
  const [was, is] = [tokensOf(plain(old)), tokensOf(replacement)];
  const offsets = offsetsOf(plain(text), was, id);
  const changes = differences(was, is).map(([from, to, start, end]) =>
    narrowed(text, { from: offsets[from] ?? 0, to: offsets[to] ?? 0, text: is.slice(start, end).join("") }),
  );
  if (changes.length <= MAX_CHANGES) return changes.reverse();
  throw new Refused("invalid_argument", `That changes more than ${MAX_CHANGES} places in rich text. Edit it in parts.`);
}

export function applied(text: string, { from, to, text: inserted }: Change): string {
  return text.slice(0, from) + inserted + text.slice(to);
}

/** The same change, without the letters at its ends that stay. */
export function narrowed(text: string, { from, to, text: inserted }: Change): Change {
  const letters = (some: string): string[] => [...new Intl.Segmenter().segment(some)].map(({ segment }) => segment);
  const [was, is] = [letters(text.slice(from, to)), letters(inserted)];
  const most = Math.min(was.length, is.length);
  let [head, tail] = [0, 0];
  while (head < most && was[head] === is[head]) head++;
  while (head + tail < most && was.at(-1 - tail) === is.at(-1 - tail)) tail++;
  // New text takes the formatting of what it replaces. At the start of a word it would take that of the one before.
  if (head === 0 && tail === was.length && tail > 0 && /\S$/.test(is.slice(0, is.length - tail).join(""))) tail--;
  return {
    from: from + was.slice(0, head).join("").length,
    to: to - was.slice(was.length - tail).join("").length,
    text: is.slice(head, is.length - tail).join(""),
  };
}

function tokensOf(text: string): string[] {
  return text.match(TOKENS) ?? [];
}

/** Where each token starts in the text, and where the last ends. Any spacing stands for any other. */
function offsetsOf(text: string, tokens: string[], id: string): number[] {
  const old = tokens.join("");
  const pattern = loosely(old);
  const first = pattern.exec(text);
  if (!first) throw absent(id, /[*_`#[\\]/.test(old) ? "Give the words without Markdown's marks." : "");
  pattern.lastIndex = first.index + Math.max(1, first[0].search(/\S/) + 1);
  if (pattern.test(text)) throw ambiguous(id);
  const found = tokensOf(first[0]);
  const offsets = [first.index];
  for (const token of found) offsets.push((offsets.at(-1) ?? 0) + token.length);
  return offsets;
}

function loosely(old: string): RegExp {
  return new RegExp(old.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "g");
}

/** The runs that differ between two lists, each as its range in the one and in the other. */
function differences(was: string[], is: string[]): [number, number, number, number][] {
  if (Math.max(was.length, is.length) > MAX_COMPARED_TOKENS) return [[0, was.length, 0, is.length]];
  // A word that stays counts for more than any number of spaces.
  const worth = (token = ""): number => (token.trim() ? MAX_COMPARED_TOKENS : 1);
  const best = Array.from({ length: was.length + 1 }, () => new Array<number>(is.length + 1).fill(0));
  const at = (i: number, j: number): number => best[i]?.[j] ?? 0;
  for (let i = was.length - 1; i >= 0; i--) {
    for (let j = is.length - 1; j >= 0; j--) {
      const kept = was[i] === is[j] ? at(i + 1, j + 1) + worth(was[i]) : 0;
      (best[i] as number[])[j] = Math.max(kept, at(i + 1, j), at(i, j + 1));
    }
  }
  const runs: [number, number, number, number][] = [];
  for (let i = 0, j = 0; i < was.length || j < is.length; ) {
    const [from, start] = [i, j];
    while ((i < was.length || j < is.length) && was[i] !== is[j]) {
      if (j === is.length || (i < was.length && at(i + 1, j) >= at(i, j + 1))) i++;
      else j++;
    }
    const last = runs.at(-1);
    const followsSpace = last && from - last[1] === 1 && was[from - 1] === " " && runs.length >= MAX_CHANGES / 2;
    if (last && followsSpace && (i > from || j > start)) [last[1], last[3]] = [i, j];
    else if (i > from || j > start) runs.push([from, i, start, j]);
    [i, j] = [i + 1, j + 1];
  }
  return runs;
}

function absent(id: string, hint: string): Refused {
  const next = hint || "Letter case counts.";
  return new Refused("not_found", `old is not in ${id}, so nothing was changed. ${next} read_page gives the text.`);
}

function ambiguous(id: string): Refused {
  const message = `old occurs more than once in ${id}, so nothing was changed. Give more of the text around it.`;
  return new Refused("ambiguous", message);
}
