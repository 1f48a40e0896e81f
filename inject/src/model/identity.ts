// Gives entities their ids, so that within a document an id never comes to mean another entity.

import { steady } from "../page/text";
import { groupBy } from "./group-by";
import { ALONE, leveller, Matching } from "./matching";
import { baseId, Distinguisher, isRow } from "./naming";
import type { Entity } from "./parts";
import { SpentIds } from "./spent-ids";
import type { Subject } from "./subject";

// An id is never issued twice, but only the latest that are gone can come back to their entity:
// this many, or twice as many as the page has ever shown at once.
const MIN_RETIRED = 500;
const MAX_NUMBERED_BASES = 10_000;
const MAX_NUMBERS_TRIED = 200;

/** An id's claim on an entity: what it stood for when last seen. */
export interface Claim {
  id: string;
  family: Family;
  level: number;
  label: string;
  href: string;
  subject: Subject | undefined;
  node: WeakRef<Element> | Element;
  entity: Entity | undefined;
}

interface Family {
  key: string;
  members: Set<Entity>;
  /** Claims without an entity. */
  free: Set<Claim> | undefined;
}

export class Identities {
  private readonly families = new Map<string, Family>();
  private readonly familyOf = new WeakMap<Entity, Family>();
  private readonly claims = new Map<string, Claim>();
  private readonly spent = new SpentIds();
  private readonly retired = new Set<Claim>();
  private readonly numbers = new Map<string, number>();
  private touched = new Set<Family>();
  private released: Claim[] = [];
  private waiting: Entity[] = [];
  private shown = 0;
  private mostShown = 0;
  private lastSerial = 0;

  /** The claim of an id; null if it is gone for good, undefined if it never existed. */
  lookup(id: string): Claim | null | undefined {
    return this.claims.get(id) ?? (this.spent.has(id) ? null : undefined);
  }

  get hasRetired(): boolean {
    return this.retired.size > 0;
  }

  /** Sets an id aside for something outside the model. */
  reserve(base: string): string {
    const id = this.unused(base);
    this.spent.add(id);
    return id;
  }

  remove(entity: Entity): void {
    if (this.familyOf.get(entity)?.members.delete(entity)) this.shown--;
    this.release(entity);
  }

  /** Takes in an entity that is new, or whose subject has changed. */
  add(entity: Entity): void {
    const key = isRow(entity) ? entity.kind : `${entity.tag} ${entity.kind} ${steady(entity.label)}`;
    let family = this.families.get(key);
    if (!family) {
      family = { key, members: new Set(), free: undefined };
      this.families.set(key, family);
    }
    this.release(entity);
    if (!family.members.has(entity)) this.mostShown = Math.max(this.mostShown, ++this.shown);
    family.members.add(entity);
    this.familyOf.set(entity, family);
    this.touched.add(family);
    this.waiting.push(entity);
  }

  /** Gives every waiting entity an id. Returns them, since their lines have to be sent again. */
  settle(): Entity[] {
    const levels = new Map<Entity, number>();
    for (const family of this.touched) this.match(family, levels);
    const waiting = this.waiting;
    const unnamed = waiting.filter((entity) => !entity.claim);
    this.name(unnamed, levels);
    for (const claim of this.released) if (!claim.entity) this.retire(claim);
    this.touched = new Set();
    this.released = [];
    this.waiting = [];
    return waiting;
  }

  private release(entity: Entity): void {
    const claim = entity.claim;
    if (!claim) return;
    entity.claim = claim.entity = undefined;
    claim.family.free ??= new Set();
    claim.family.free.add(claim);
    this.released.push(claim);
  }

  private match(family: Family, levels: Map<Entity, number>): void {
    const levelOf = leveller(family.members);
    const open = family.free?.size ? new Map<Entity, number>() : undefined;
    for (const entity of family.members) {
      const level = levelOf(entity);
      if (entity.claim) entity.claim.level = Math.max(entity.claim.level, level);
      else {
        levels.set(entity, level);
        open?.set(entity, level);
      }
    }
    if (!open || !family.free) return;
    const { pairs } = new Matching(open, family.free, (claim) => !this.retired.has(claim));
    for (const [entity, claim] of pairs) this.give(claim, entity, open.get(entity) ?? ALONE);
  }

  private give(claim: Claim, entity: Entity, entityLevel: number): void {
    this.unfree(claim);
    const { label, href, subject, element } = entity;
    Object.assign(claim, { level: Math.max(claim.level, entityLevel), label, href, subject, node: element, entity });
    entity.claim = claim;
    entity.id = claim.id;
  }

  private unfree(claim: Claim): void {
    claim.family.free?.delete(claim);
    this.retired.delete(claim);
  }

  private retire(claim: Claim): void {
    if (!("deref" in claim.node)) claim.node = new WeakRef(claim.node);
    this.retired.add(claim);
    for (const oldest of this.retired) {
      if (this.retired.size <= Math.max(MIN_RETIRED, 2 * this.mostShown)) break;
      this.unfree(oldest);
      this.claims.delete(oldest.id);
      this.spent.add(oldest.id);
      if (oldest.family.members.size === 0 && !oldest.family.free?.size) this.families.delete(oldest.family.key);
    }
  }

  private name(entities: Entity[], levels: Map<Entity, number>): void {
    for (const [base, group] of groupBy(entities, baseId)) {
      const first = group[0] as Entity;
      const kin = isRow(first) ? [] : (this.familyOf.get(first)?.members ?? []);
      const plain =
        group.length === 1 && this.isFree(base) && (isRow(first) || this.familyOf.get(first)?.members.size === 1);
      const distinguisher = plain ? undefined : new Distinguisher([...new Set([...group, ...kin])]);
      for (const entity of group) {
        const id = distinguisher ? this.unused(distinguisher.idFor(entity, base, (one) => this.isFree(one))) : base;
        const { label, href, subject, element } = entity;
        const family = this.familyOf.get(entity) as Family;
        entity.claim = { id, family, level: levels.get(entity) ?? ALONE, label, href, subject, node: element, entity };
        entity.id = id;
        this.claims.set(id, entity.claim);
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
