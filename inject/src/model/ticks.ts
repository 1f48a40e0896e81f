// Finds the numbers that keep moving with no action, such as a clock, so that only they need be left out of a diff.

import type { Change, Model } from "./model";
import { type Block, isEntity, type Line } from "./parts";

/** The server counts the numbers of a line by the same pattern. */
export const NUMBER = /\d+(?:[.:,]\d+)*/g;
const MAX_GAP_MS = 2500;
const MIN_MOVES = 2;
// Watching this many changes of a text is enough to learn which of its numbers move.
const LEARNING_CHANGES = 6;
const MAX_LINES_COMPARED = 2000;
// A change may belong to the line of a row a few blocks up.
const ROW = { levels: 5, lines: 14 };

/** Changes to an element's text that follow closely on each other. */
interface Run {
  count: number;
  last: number;
  /** How many of them came since the reading numbered `pass`. A busy page is read less often than it changes. */
  unread: number;
  pass: number;
}

/** What one number of a line has done by itself. */
interface Moves {
  all: number;
  /** Moves by one, as of a counter. */
  steps: number;
  /** Whether it is a time that has just moved by one. */
  toldTime: boolean;
}

export function skeleton(text: string): string {
  return text.replace(NUMBER, "#");
}

export function numbersIn(text: string): string[] {
  return text.match(NUMBER) ?? [];
}

function printedText(line: Line): string {
  const parts = line.parts.length > 0 || !line.head ? line.parts : [line.head];
  return parts.map((part) => (isEntity(part) ? (part.marked ?? part.label) : part)).join("");
}

/** The moves by one that lead from one number to the other, in a text that changed so many times. */
function stepsBetween(from: string, to: string, changes: number): number {
  const value = (text: string): number =>
    text.split(":").reduce((sum, unit) => sum * 60 + Number(unit.replace(",", ".")), 0);
  const distance = Math.abs(value(to) - value(from));
  if (distance <= 1) return 1;
  return distance === changes && !/[.,]/.test(to) ? changes : 0;
}

export class Ticks {
  private readonly runs = new WeakMap<Element, Run>();
  private readonly moves = new WeakMap<Line, Moves[]>();
  private touchedByAction = new WeakSet<Element>();

  constructor(private readonly model: Model) {}

  /** Notes changes that no action caused. True if another look at the page would tell more about them. */
  noteBackground(records: MutationRecord[]): boolean {
    const now = performance.now();
    let learning = false;
    for (const element of this.elementsOf(records)) {
      const run = this.runs.get(element);
      const count = run && now - run.last < MAX_GAP_MS ? run.count + 1 : 1;
      const { pass } = this.model;
      this.runs.set(element, { count, last: now, unread: run?.pass === pass ? run.unread + 1 : 1, pass });
      learning ||= count <= LEARNING_CHANGES;
    }
    return learning;
  }

  /** Nothing in a line that an action wrote to is a tick, until the agent has been told of it. */
  noteOwn(records: MutationRecord[]): void {
    for (const element of this.elementsOf(records)) this.touchedByAction.add(element);
  }

  forgetAction(): void {
    this.touchedByAction = new WeakSet();
  }

  /** Carries what is known of each line over to its new reading. */
  follow({ added, removed }: Change): void {
    if (added.length === 0 || removed.length === 0 || added.length > MAX_LINES_COMPARED) return;
    const earlier = new Map<string | number, Line>();
    for (const line of removed.slice(0, MAX_LINES_COMPARED)) {
      earlier.set(line.head?.id ?? line.key, line);
      // Text that is drawn into a new element each time is known by its words.
      if (!line.head && removed.length <= ROW.lines) earlier.set(` ${skeleton(printedText(line))}`, line);
    }
    for (const line of added) {
      const text = printedText(line);
      if (!/\d/.test(text)) continue;
      const was = earlier.get(line.head?.id ?? line.key) ?? earlier.get(` ${skeleton(text)}`);
      if (was && skeleton(printedText(was)) === skeleton(text)) this.moves.set(line, this.movesSince(was, line));
    }
  }

  isRunning(line: Line): boolean {
    const now = performance.now();
    return this.runsOf(line).some((run) => run.count >= MIN_MOVES && now - run.last < MAX_GAP_MS);
  }

  /** The places, among a line's numbers, of those that move by themselves. */
  tickingIn(line: Line): number[] {
    const moves = this.moves.get(line);
    if (!moves || this.touchedByAction.has(line.block.element) || !this.isRunning(line)) return [];
    return moves.flatMap((one, i) => (one.all >= MIN_MOVES ? [i] : []));
  }

  /** The numbers in a line that only count or tell the time. A price that keeps changing is not one. */
  clocksIn(line: Line): string[] {
    const moves = this.moves.get(line);
    const isClock = (one?: Moves): boolean =>
      !!one && (one.toldTime || (one.steps >= MIN_MOVES && this.isRunning(line)));
    return moves ? numbersIn(printedText(line)).filter((_, i) => isClock(moves[i])) : [];
  }

  private runsOf({ block }: Line): Run[] {
    return [block, block.parent].flatMap((one) => (one && this.runs.get(one.element)) ?? []);
  }

  private movesSince(was: Line, line: Line): Moves[] {
    const [before, known] = [numbersIn(printedText(was)), this.moves.get(was)];
    const byAction = this.touchedByAction.has(line.block.element);
    const changes = this.runsOf(line)[0]?.unread ?? 1;
    return numbersIn(printedText(line)).map((number, i) => {
      const moves = known?.[i] ?? { all: 0, steps: 0, toldTime: false };
      const from = before[i] ?? number;
      if (from === number || byAction) return moves;
      const steps = stepsBetween(from, number, changes);
      return { all: moves.all + 1, steps: moves.steps + steps, toldTime: steps > 0 && number.includes(":") };
    });
  }

  private elementsOf(records: MutationRecord[]): Set<Element> {
    const elements = new Set<Element>();
    for (const record of records) {
      if (record.type === "attributes") continue;
      let block: Block | null = this.model.ownerOf(record.target) ?? null;
      for (let up = 0; block && up < ROW.levels && (up === 0 || block.lines.length <= ROW.lines); up++) {
        elements.add(block.element);
        block = block.parent;
      }
    }
    return elements;
  }
}
