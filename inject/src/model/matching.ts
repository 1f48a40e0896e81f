// Decides which new reading of a thing takes over which id. It only chooses names: act/seen.ts guards the actions.
//
// Things of one kind and label form a family. Within it, each thing is known by the least detail that sets it apart:
// nothing, the lead of its subject, all its names, everything, or only its node. That is its level.

import { steady } from "../page/text";
import type { Holder } from "./identity";
import { stillFits } from "./naming";
import { type Thing, thingsOf } from "./parts";
import { BY_EVERYTHING, BY_LEAD, BY_NAMES, isEditor, isRecord } from "./subject";

export const ALONE = 0;
const BY_NODE = 4;

type Printed = Pick<Thing, "label" | "href" | "subject">;

function print(item: Printed, level: number): string {
  if (level === ALONE) return "";
  const about = item.subject?.print(Math.min(level, BY_EVERYTHING)) ?? "";
  return level === BY_LEAD ? about : `${about}\n${level > BY_NAMES ? item.label : ""}\n${item.href}`;
}

function exactPrint(item: Printed): string {
  return `${item.label}\n${item.href}\n${item.subject?.text ?? ""}`;
}

export function nodeOf(holder: Holder): Element | undefined {
  return "deref" in holder.node ? holder.node.deref() : holder.node;
}

/** Returns a function that gives the least level at which a member differs from all others. */
export function leveller(members: Set<Thing>): (thing: Thing) => number {
  const groups: Map<string, Thing[]>[] = [];
  return (thing: Thing): number => {
    if (members.size === 1) return thing.line && isRecord(thing.line) ? BY_LEAD : ALONE;
    for (let level = BY_LEAD; level < BY_NODE; level++) {
      groups[level] ??= groupBy(members, (member) => print(member, level));
      if (groups[level]?.get(print(thing, level))?.length === 1) return level;
    }
    return BY_NODE;
  };
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Pairs the things of one family that have no id with the ids that have no thing, the surest pairs first. */
export class Matching {
  readonly pairs = new Map<Thing, Holder>();
  private readonly free: Set<Holder>;
  private readonly open: Set<Thing>;

  /** @param levels the level of each thing that has no id */
  constructor(
    private readonly levels: Map<Thing, number>,
    free: Iterable<Holder>,
    private readonly wasJustReleased: (holder: Holder) => boolean,
  ) {
    this.free = new Set(free);
    this.open = new Set(levels.keys());
    this.byNode((holder, thing) => holdsSameText(holder, thing) || keepsOwnState(holder, thing));
    this.byExactText();
    this.byNode((holder, thing) => resembles(holder, thing));
    this.byLikeness();
  }

  private pair(holder: Holder, thing: Thing): void {
    this.pairs.set(thing, holder);
    this.free.delete(holder);
    this.open.delete(thing);
  }

  private levelOf(holder: Holder, thing: Thing): number {
    return Math.max(holder.level, this.levels.get(thing) ?? ALONE);
  }

  private byNode(suits: (holder: Holder, thing: Thing) => boolean): void {
    if (this.open.size === 0) return;
    const holders = groupBy(this.free, nodeOf);
    for (const thing of this.open) {
      const holder = holders.get(thing.element)?.findLast((one) => this.free.has(one) && suits(one, thing));
      if (holder) this.pair(holder, thing);
    }
  }

  /** A record that was drawn anew, or into another node. */
  private byExactText(): void {
    if (this.open.size === 0) return;
    const holders = groupBy(this.free, exactPrint);
    for (const [text, things] of groupBy(this.open, exactPrint)) {
      const twins = holders.get(text) ?? [];
      for (const thing of things) {
        // Where only the heading tells records apart, it has to agree.
        const moved = things.length === 1 && twins.length === 1;
        const holder = twins.find((one) => this.isTwin(one, thing, moved));
        if (holder) this.pair(holder, thing);
      }
    }
  }

  private isTwin(holder: Holder, thing: Thing, mayHaveMoved: boolean): boolean {
    if (!this.free.has(holder)) return false;
    const level = this.levelOf(holder, thing);
    if (level === BY_NODE && !isInterchangeable(thing)) return false;
    if (holder.subject?.setting === thing.subject?.setting) return true;
    return mayHaveMoved && level <= BY_LEAD && stillFits(holder, thing);
  }

  /** A record that was drawn anew, and has changed. */
  private byLikeness(): void {
    if (this.open.size === 0) return;
    const holders = groupBy(this.free, (holder) => print(holder, holder.level));
    const likely = new Map<Holder, Thing>();
    for (const thing of this.open) {
      const prints = [BY_EVERYTHING, BY_NAMES, BY_LEAD, ALONE].map((level) => print(thing, level));
      const candidates = prints.flatMap((one) => holders.get(one) ?? []);
      const holder = candidates.find((one) => !likely.has(one) && this.agrees(one, thing));
      if (holder) likely.set(holder, thing);
    }
    // When some records went and others came, this is another list, and a likeness is an accident.
    const someWent = [...this.free].some((holder) => !likely.has(holder) && this.wasJustReleased(holder));
    const isAnotherList = someWent && likely.size < this.open.size;
    for (const [holder, thing] of likely) {
      if (!isAnotherList || differsOnlyInMeasures(holder, thing)) this.pair(holder, thing);
    }
  }

  private agrees(holder: Holder, thing: Thing): boolean {
    const level = this.levelOf(holder, thing);
    if (level === BY_NODE && !isInterchangeable(thing)) return false;
    if (print(holder, level) !== print(thing, level)) return false;
    return level === ALONE ? stillFits(holder, thing) : resembles(holder, thing);
  }
}

function holdsSameText(holder: Holder, thing: Thing): boolean {
  return holder.subject?.text === thing.subject?.text && holder.href === thing.href && stillFits(holder, thing);
}

/** Whether a node is its own record: nothing around it says what it is about, or a person writes in it. */
function keepsOwnState(holder: Holder, thing: Thing): boolean {
  if (holder.href !== thing.href) return false;
  if (holder.subject?.firm === false && thing.subject?.firm === false) return true;
  return !!thing.line && thingsOf(thing.line).some(isEditor) && stillFits(holder, thing);
}

/** Whether a changed record is likely to be the same one. */
function resembles(holder: Holder, thing: Thing): boolean {
  const [was, is] = [holder.subject, thing.subject];
  if (!stillFits(holder, thing)) return false;
  if (holder.level >= BY_NAMES && holder.href !== thing.href) return false;
  if (!was || !is || !(was.isOfRow || is.isOfRow)) return true;
  // The last card of a list is no longer folded into a row.
  if (was.isOfRow !== is.isOfRow) return was.atoms.includes(is.atoms[0] ?? "") || is.atoms.includes(was.atoms[0] ?? "");
  // A lead that other rows have too says little.
  const level = holder.level > BY_LEAD ? BY_NAMES : BY_LEAD;
  return was.print(level) === is.print(level) && !was.isMostlyUnlike(is);
}

function differsOnlyInMeasures(holder: Holder, thing: Thing): boolean {
  return steady(holder.subject?.text ?? "") === steady(thing.subject?.text ?? "");
}

/** Whether acting on any one of several identical things does the same. */
function isInterchangeable(thing: Thing): boolean {
  return /^(h|img|alert)$/.test(thing.tag) || /^(?!#$|javascript:)./.test(thing.href);
}
