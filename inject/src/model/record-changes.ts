// Compares two readings of a record, exactly but for what a retry is allowed.

import { cellsIn } from "./cells";
import type { Line } from "./parts";
import type { PageRecord, RecordText } from "./picture";
import { numbersIn, skeleton } from "./ticks";

const PARTS = ["label", "headings", "body", "rows", "messages", "beside"] as const;
type PartName = (typeof PARTS)[number];

const TOKEN = /\d+(?:[.:,]\d+)*|[\p{L}\p{M}]+|\s+|./gsu;

/** What must stay of something whose middle may change. */
interface Ends<T> {
  start: T;
  end: T;
}

interface PartLeeway {
  /** By place, the cells that may change. */
  cells: Map<number, Ends<string>>;
  /** If cells came or went, how many at each end must stay. */
  kept?: Ends<number>;
}

/** What may move again without a second refusal. */
export type Leeway = Partial<Record<PartName, PartLeeway>>;

export function textOnly({ isCard, label, headings, body, rows, messages, beside, boxes }: RecordText): RecordText {
  return { isCard, label, headings, body, rows, messages, beside, boxes };
}

function equal(a: string[], b: string[]): boolean {
  return a === b || (a.length === b.length && a.every((cell, i) => cell === b[i]));
}

function isSamePart(name: PartName, was: RecordText, is: RecordText): boolean {
  if (name === "beside") {
    // One line is a tip or a status. More are the details of something else.
    const { start, end } = overlappingEnds(was.beside, is.beside);
    return start + end >= Math.max(was.beside.length, is.beside.length) - 1;
  }
  // A message that has gone by itself changes nothing.
  return name === "messages" ? is.messages.every((text) => was.messages.includes(text)) : equal(was[name], is[name]);
}

export function isSameRecord(was: RecordText, is: RecordText): boolean {
  if (was.isCard === is.isCard) return PARTS.every((name) => isSamePart(name, was, is));
  // A box is a card only while there is another like it, which is no change of its own.
  const [card, section] = was.isCard ? [was, is] : [is, was];
  const headings = section.headings.slice(0, card.headings.length);
  return equal(was.label, is.label) && equal(card.headings, headings) && section.boxes.includes(card.body.join("\n"));
}

/** As isSameRecord, but for the leeway of a retry, and for clocks in the text of a section or dialog. */
export function isSameEnough(
  was: RecordText,
  is: PageRecord,
  leeway: Leeway | undefined,
  clocksIn: (line: Line) => string[],
): boolean {
  if (was.isCard !== is.isCard) return isSameRecord(was, is);
  if (drewMoreColumns(was, is)) return true;
  let clocks: Map<string, string[]> | undefined;
  const onlyTicked = (before: string, now: string): boolean => {
    clocks ??= clocksByCell(is.bodyLines, clocksIn);
    return differsOnlyIn(before, now, clocks.get(now) ?? []);
  };
  return PARTS.every((name) => {
    const [before, now, allowed] = [was[name], is[name], leeway?.[name]];
    if (isSamePart(name, was, is) || (allowed?.kept && keepsEnds(before, now, allowed.kept))) return true;
    const mayTick = !is.isCard && name !== "label" && name !== "headings";
    const fits = (cell: string, i: number): boolean => {
      const [earlier = "", ends] = [before[i], allowed?.cells.get(i)];
      if (cell === earlier || (ends && cell.startsWith(ends.start) && cell.endsWith(ends.end))) return true;
      return mayTick && onlyTicked(earlier, cell);
    };
    return before.length === now.length && now.every(fits);
  });
}

/** A grid that draws a window of its columns widens it by itself, some time after a scroll. */
function drewMoreColumns(was: RecordText, is: PageRecord): boolean {
  const { role, element } = is.own.block;
  const added = is.body.length - was.body.length;
  const columns = role === "row" && added > 0 && element.closest("[aria-colcount]")?.getAttribute("aria-colcount");
  if (!is.isCard || !(Number(columns) >= is.body.length) || !equal(was.headings, is.headings)) return false;
  const holdsAll = (from: number): boolean => equal(was.body, is.body.slice(from, from + was.body.length));
  return is.label.join().includes(was.label.join()) && is.body.some((_, from) => holdsAll(from));
}

function clocksByCell(lines: Line[], clocksIn: (line: Line) => string[]): Map<string, string[]> {
  const clocks = new Map<string, string[]>();
  for (const line of lines) {
    const numbers = clocksIn(line);
    if (numbers.length > 0) for (const cell of [...cellsIn(line), cellsIn(line).join(" | ")]) clocks.set(cell, numbers);
  }
  return clocks;
}

function differsOnlyIn(before: string, now: string, numbers: string[]): boolean {
  if (numbers.length === 0 || skeleton(before) !== skeleton(now)) return false;
  const earlier = numbersIn(before);
  const moved = numbersIn(now).filter((number, i) => number !== earlier[i]);
  return moved.length <= numbers.length && moved.every((number) => numbers.includes(number));
}

function keepsEnds(before: string[], now: string[], kept: Ends<number>): boolean {
  const common = overlappingEnds(before, now);
  return common.start >= kept.start && common.end >= kept.end;
}

/** The two may overlap, where one list only adds to the other. */
function overlappingEnds(a: string[], b: string[]): Ends<number> {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return { start, end };
}

/** Adds what moved between two readings to what may move again. */
export function widened(leeway: Leeway | undefined, was: RecordText, is: RecordText): Leeway {
  const wider = { ...leeway };
  for (const name of PARTS) {
    if (was.isCard === is.isCard && !isSamePart(name, was, is)) wider[name] = widenedPart(name, was, is, wider[name]);
  }
  return wider;
}

function widenedPart(name: PartName, was: RecordText, is: RecordText, earlier?: PartLeeway): PartLeeway {
  const [before, now] = [was[name], is[name]];
  const cells = new Map(earlier?.cells);
  if (name === "rows" || name === "messages") return { cells, kept: { start: 0, end: 0 } };
  if (before.length !== now.length || earlier?.kept) {
    const common = overlappingEnds(before, now);
    const start = Math.min(common.start, earlier?.kept?.start ?? common.start);
    const end = Math.min(common.end, earlier?.kept?.end ?? common.end, Math.min(before.length, now.length) - start);
    return { cells, kept: { start, end } };
  }
  now.forEach((cell, i) => {
    if (cell !== before[i]) cells.set(i, stillEnds(before[i] ?? "", cell, cells.get(i)));
  });
  return { cells };
}

/** The words at each end of a cell that did not move, in this change or an earlier one. */
function stillEnds(before: string, now: string, earlier: Ends<string> | undefined): Ends<string> {
  const [was, is] = [before.match(TOKEN) ?? [], now.match(TOKEN) ?? []];
  const common = overlappingEnds(was, is);
  const rest = is.slice(common.start);
  let tail = rest.slice(Math.max(0, rest.length - common.end)).join("");
  // A number's unit changes with it: 59 s, 1 min.
  if (/\d$/.test(now.slice(0, now.length - tail.length))) tail = tail.replace(/^\s*[\p{L}\p{M}]+/u, "");
  const shorter = (a: string, b = a): string => (b.length < a.length ? b : a);
  return { start: shorter(is.slice(0, common.start).join(""), earlier?.start), end: shorter(tail, earlier?.end) };
}

function allCells(record: RecordText): string[] {
  return PARTS.flatMap((name) => record[name]);
}

/** The texts of one reading that the other lacks. */
export function lostTexts(was: RecordText, is: RecordText): string[] {
  const present = new Set(allCells(is));
  return allCells(was).filter((cell) => cell !== "" && !present.has(cell));
}

/** The lines of a record that an earlier reading did not have. */
export function changedLines(was: RecordText, is: PageRecord): Line[] {
  const known = new Set(allCells(was));
  const isKnown = (cells: string[]): boolean =>
    cells.every((cell) => known.has(cell)) || known.has(cells.join(" ")) || known.has(cells.join(" | "));
  const lines = [...is.headingLines, ...is.bodyLines].filter((line) => !isKnown(cellsIn(line)));
  return [...new Set(equal(was.label, is.label) ? lines : [...lines, is.own])];
}
