// Gives things their ids, so that within a document an id never comes to mean another thing.

import { steady } from "../page/text";
import { ALONE, groupBy, leveller, Matching } from "./matching";
import { baseId, Distinguisher, isRow } from "./naming";
import type { Thing } from "./parts";
import { SpentIds } from "./spent-ids";
import type { Subject } from "./subject";

// An id is never issued twice, but only the latest that are gone can come back to their thing:
// this many, or twice as many as the page has ever shown at once.
const MIN_RETIRED = 500;
const MAX_NUMBERED_BASES = 10_000;
const MAX_NUMBERS_TRIED = 200;

/** An id, with what it stood for when last seen. */
export interface Holder {
  id: string;
  family: Family;
  level: number;
  label: string;
  href: string;
  subject: Subject | undefined;
  node: WeakRef<Element> | Element;
  thing: Thing | undefined;
}

interface Family {
  key: string;
  members: Set<Thing>;
  /** Holders without a thing. */
  free: Set<Holder> | undefined;
}

export class Identities {
  private readonly families = new Map<string, Family>();
  private readonly familyOf = new WeakMap<Thing, Family>();
  private readonly holders = new Map<string, Holder>();
  private readonly spent = new SpentIds();
  private readonly retired = new Set<Holder>();
  private readonly numbers = new Map<string, number>();
  private touched = new Set<Family>();
  private released: Holder[] = [];
  private waiting: Thing[] = [];
  private shown = 0;
  private mostShown = 0;
  private lastSerial = 0;

  /** The holder of an id; null if it is gone for good, undefined if it never existed. */
  lookup(id: string): Holder | null | undefined {
    return this.holders.get(id) ?? (this.spent.has(id) ? null : undefined);
  }

  /** Sets an id aside for something outside the model. */
  reserve(base: string): string {
    const id = this.unused(base);
    this.spent.add(id);
    return id;
  }

  remove(thing: Thing): void {
    if (this.familyOf.get(thing)?.members.delete(thing)) this.shown--;
    this.release(thing);
  }

  /** Takes in a thing that is new, or whose subject has changed. */
  add(thing: Thing): void {
    const key = isRow(thing) ? thing.kind : `${thing.tag} ${thing.kind} ${steady(thing.label)}`;
    let family = this.families.get(key);
    if (!family) {
      family = { key, members: new Set(), free: undefined };
      this.families.set(key, family);
    }
    this.release(thing);
    if (!family.members.has(thing)) this.mostShown = Math.max(this.mostShown, ++this.shown);
    family.members.add(thing);
    this.familyOf.set(thing, family);
    this.touched.add(family);
    this.waiting.push(thing);
  }

  /** Gives every waiting thing an id. Returns them, since their lines have to be sent again. */
  settle(): Thing[] {
    const levels = new Map<Thing, number>();
    for (const family of this.touched) this.match(family, levels);
    const waiting = this.waiting;
    const unnamed = waiting.filter((thing) => !thing.holder);
    this.name(unnamed, levels);
    for (const holder of this.released) if (!holder.thing) this.retire(holder);
    this.touched = new Set();
    this.released = [];
    this.waiting = [];
    return waiting;
  }

  private release(thing: Thing): void {
    const holder = thing.holder;
    if (!holder) return;
    thing.holder = holder.thing = undefined;
    holder.family.free ??= new Set();
    holder.family.free.add(holder);
    this.released.push(holder);
  }

  private match(family: Family, levels: Map<Thing, number>): void {
    const levelOf = leveller(family.members);
    const open = family.free?.size ? new Map<Thing, number>() : undefined;
    for (const thing of family.members) {
      const level = levelOf(thing);
      if (thing.holder) thing.holder.level = Math.max(thing.holder.level, level);
      else {
        levels.set(thing, level);
        open?.set(thing, level);
      }
    }
    if (!open || !family.free) return;
    const { pairs } = new Matching(open, family.free, (holder) => !this.retired.has(holder));
    for (const [thing, holder] of pairs) this.give(holder, thing, open.get(thing) ?? ALONE);
  }

  private give(holder: Holder, thing: Thing, thingLevel: number): void {
    this.unfree(holder);
    const { label, href, subject, element } = thing;
    Object.assign(holder, { level: Math.max(holder.level, thingLevel), label, href, subject, node: element, thing });
    thing.holder = holder;
    thing.id = holder.id;
  }

  private unfree(holder: Holder): void {
    holder.family.free?.delete(holder);
    this.retired.delete(holder);
  }

  private retire(holder: Holder): void {
    if (!("deref" in holder.node)) holder.node = new WeakRef(holder.node);
    this.retired.add(holder);
    for (const oldest of this.retired) {
      if (this.retired.size <= Math.max(MIN_RETIRED, 2 * this.mostShown)) break;
      this.unfree(oldest);
      this.holders.delete(oldest.id);
      this.spent.add(oldest.id);
      if (oldest.family.members.size === 0 && !oldest.family.free?.size) this.families.delete(oldest.family.key);
    }
  }

  private name(things: Thing[], levels: Map<Thing, number>): void {
    for (const [base, group] of groupBy(things, baseId)) {
      const first = group[0] as Thing;
      const kin = isRow(first) ? [] : (this.familyOf.get(first)?.members ?? []);
      const plain =
        group.length === 1 && this.isFree(base) && (isRow(first) || this.familyOf.get(first)?.members.size === 1);
      const distinguisher = plain ? undefined : new Distinguisher([...new Set([...group, ...kin])]);
      for (const thing of group) {
        const id = distinguisher ? this.unused(distinguisher.idFor(thing, base, (one) => this.isFree(one))) : base;
        const { label, href, subject, element } = thing;
        const family = this.familyOf.get(thing) as Family;
        thing.holder = { id, family, level: levels.get(thing) ?? ALONE, label, href, subject, node: element, thing };
        thing.id = id;
        this.holders.set(id, thing.holder);
      }
    }
  }

  private isFree(id: string): boolean {
    return this.lookup(id) === undefined;
  }

  private unused(base: string): string {
    if (this.isFree(base)) return base;
    if (this.numbers.size >= MAX_NUMBERED_BASES) this.numbers.clear();
    const last = this.numbers.get(base) ?? 1;
    for (let number = last + 1; number <= last + MAX_NUMBERS_TRIED; number++) {
      this.numbers.set(base, number);
      if (this.isFree(`${base}-${number}`)) return `${base}-${number}`;
    }
    // No label gives an underscore.
    return `${base}_${++this.lastSerial}`;
  }
}
