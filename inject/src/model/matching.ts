// Decides which new reading of an entity takes over which id. It only chooses names: act/seen.ts guards the actions.
//
// Entities of one kind and label form a family. Within it, each entity is known by the least detail that sets it apart:
// nothing, the lead of its subject, all its names, everything, or only its node. That is its level.

import { steady } from "../page/text";
import { groupBy } from "./group-by";
import type { Claim } from "./identity";
import { stillFits } from "./naming";
import { type Entity, entitiesOf } from "./parts";
import { BY_EVERYTHING, BY_LEAD, BY_NAMES, isEditor, isRecord } from "./subject";

export const ALONE = 0;
const BY_NODE = 4;

type Printed = Pick<Entity, "label" | "href" | "subject">;

function print(item: Printed, level: number): string {
  if (level === ALONE) return "";
  const about = item.subject?.print(Math.min(level, BY_EVERYTHING)) ?? "";
  return level === BY_LEAD ? about : `${about}\n${level > BY_NAMES ? item.label : ""}\n${item.href}`;
}

function exactPrint(item: Printed): string {
  return `${item.label}\n${item.href}\n${item.subject?.text ?? ""}`;
}

export function nodeOf(claim: Claim): Element | undefined {
  return "deref" in claim.node ? claim.node.deref() : claim.node;
}

/** Returns a function that gives the least level at which a member differs from all others. */
export function leveller(members: Set<Entity>): (entity: Entity) => number {
  const groups: Map<string, Entity[]>[] = [];
  return (entity: Entity): number => {
    if (members.size === 1) return entity.line && isRecord(entity.line) ? BY_LEAD : ALONE;
    for (let level = BY_LEAD; level < BY_NODE; level++) {
      groups[level] ??= groupBy(members, (member) => print(member, level));
      if (groups[level]?.get(print(entity, level))?.length === 1) return level;
    }
    return BY_NODE;
  };
}

/** Pairs the entities of one family that have no id with the ids that have no entity, the surest pairs first. */
export class Matching {
  readonly pairs = new Map<Entity, Claim>();
  private readonly free: Set<Claim>;
  private readonly open: Set<Entity>;

  /** @param levels the level of each entity that has no id */
  constructor(
    private readonly levels: Map<Entity, number>,
    free: Iterable<Claim>,
    private readonly wasJustReleased: (claim: Claim) => boolean,
  ) {
    this.free = new Set(free);
    this.open = new Set(levels.keys());
    this.byNode((claim, entity) => holdsSameText(claim, entity) || keepsOwnState(claim, entity));
    this.byExactText();
    this.byNode((claim, entity) => resembles(claim, entity));
    this.byLikeness();
  }

  private pair(claim: Claim, entity: Entity): void {
    this.pairs.set(entity, claim);
    this.free.delete(claim);
    this.open.delete(entity);
  }

  private levelOf(claim: Claim, entity: Entity): number {
    return Math.max(claim.level, this.levels.get(entity) ?? ALONE);
  }

  private byNode(suits: (claim: Claim, entity: Entity) => boolean): void {
    if (this.open.size === 0) return;
    const claims = groupBy(this.free, nodeOf);
    for (const entity of this.open) {
      const claim = claims.get(entity.element)?.findLast((one) => this.free.has(one) && suits(one, entity));
      if (claim) this.pair(claim, entity);
    }
  }

  /** A record that was drawn anew, or into another node. */
  private byExactText(): void {
    if (this.open.size === 0) return;
    const claims = groupBy(this.free, exactPrint);
    for (const [text, entities] of groupBy(this.open, exactPrint)) {
      const twins = claims.get(text) ?? [];
      for (const entity of entities) {
        // Where only the heading tells records apart, it has to agree.
        const moved = entities.length === 1 && twins.length === 1;
        const claim = twins.find((one) => this.isTwin(one, entity, moved));
        if (claim) this.pair(claim, entity);
      }
    }
  }

  private isTwin(claim: Claim, entity: Entity, mayHaveMoved: boolean): boolean {
    if (!this.free.has(claim)) return false;
    const level = this.levelOf(claim, entity);
    if (level === BY_NODE && !isInterchangeable(entity)) return false;
    if (claim.subject?.setting === entity.subject?.setting) return true;
    return mayHaveMoved && level <= BY_LEAD && stillFits(claim, entity);
  }

  /** A record that was drawn anew, and has changed. */
  private byLikeness(): void {
    if (this.open.size === 0) return;
    const claims = groupBy(this.free, (claim) => print(claim, claim.level));
    const likely = new Map<Claim, Entity>();
    for (const entity of this.open) {
      const prints = [BY_EVERYTHING, BY_NAMES, BY_LEAD, ALONE].map((level) => print(entity, level));
      const candidates = prints.flatMap((one) => claims.get(one) ?? []);
      const claim = candidates.find((one) => !likely.has(one) && this.agrees(one, entity));
      if (claim) likely.set(claim, entity);
    }
    // When some records went and others came, this is another list, and a likeness is an accident.
    const someWent = [...this.free].some((claim) => !likely.has(claim) && this.wasJustReleased(claim));
    const isAnotherList = someWent && likely.size < this.open.size;
    for (const [claim, entity] of likely) {
      if (!isAnotherList || differsOnlyInMeasures(claim, entity)) this.pair(claim, entity);
    }
  }

  private agrees(claim: Claim, entity: Entity): boolean {
    const level = this.levelOf(claim, entity);
    if (level === BY_NODE && !isInterchangeable(entity)) return false;
    if (print(claim, level) !== print(entity, level)) return false;
    return level === ALONE ? stillFits(claim, entity) : resembles(claim, entity);
  }
}

function holdsSameText(claim: Claim, entity: Entity): boolean {
  return claim.subject?.text === entity.subject?.text && claim.href === entity.href && stillFits(claim, entity);
}

/** Whether a node is its own record: nothing around it says what it is about, or a person writes in it. */
function keepsOwnState(claim: Claim, entity: Entity): boolean {
  if (claim.href !== entity.href) return false;
  if (claim.subject?.firm === false && entity.subject?.firm === false) return true;
  return !!entity.line && entitiesOf(entity.line).some(isEditor) && stillFits(claim, entity);
}

/** Whether a changed record is likely to be the same one. */
function resembles(claim: Claim, entity: Entity): boolean {
  const [was, is] = [claim.subject, entity.subject];
  if (!stillFits(claim, entity)) return false;
  if (claim.level >= BY_NAMES && claim.href !== entity.href) return false;
  if (!was || !is || !(was.isOfRow || is.isOfRow)) return true;
  if (is.addsTo(was) || was.addsTo(is)) return true;
  // The last card of a list is no longer folded into a row.
  if (was.isOfRow !== is.isOfRow) return was.atoms.includes(is.atoms[0] ?? "") || is.atoms.includes(was.atoms[0] ?? "");
  // A lead that other rows have too says little.
  const level = claim.level > BY_LEAD || was.isLedByCode ? BY_NAMES : BY_LEAD;
  return was.print(level) === is.print(level) && !was.isMostlyUnlike(is);
}

function differsOnlyInMeasures(claim: Claim, entity: Entity): boolean {
  return steady(claim.subject?.text ?? "") === steady(entity.subject?.text ?? "");
}

/** Whether acting on any one of several identical entities does the same. */
function isInterchangeable(entity: Entity): boolean {
  return /^(h|img|alert)$/.test(entity.tag) || /^(?!#$|javascript:)./.test(entity.href);
}
