// An action lands on what the agent saw. This keeps account of that, and refuses an action whose record has changed.

import { lineItem } from "../model/items";
import type { Live } from "../model/live";
import { difference } from "../model/model";
import { type Entity, entitiesOf, isEntity, type Line } from "../model/parts";
import { type PageRecord, Picture, type RecordText } from "../model/picture";
import {
  changedLines,
  isSameEnough,
  isSameRecord,
  type Leeway,
  lostTexts,
  textOnly,
  widened,
} from "../model/record-changes";
import type { Told } from "../protocol";
import { Refused } from "./refusal";

// Of more ids than this, the earliest count as never shown.
const MAX_REMEMBERED = 10_000;
const MAX_LEEWAYS = 100;
const MAX_LINES_SHOWN = 10;
const MAX_QUOTED = 3;
// A longer text is left out and not cut, since half of a secret could not be masked.
const MAX_QUOTE = 120;

/** What is known of the call that is running. */
interface Call {
  /** The page before the call did anything. */
  before: Picture;
  passed: Map<string, Picture>;
}

export class Seen {
  /** The ids that were shown, and whose records are in `latest` as the agent knows them. */
  private readonly current = new Set<string>();
  /** The records of the other ids that were shown, as the agent knows them. */
  private readonly outdated = new Map<string, RecordText>();
  private readonly leeways = new Map<string, Leeway>();
  private latest = new Picture([]);
  private atLastReply = this.latest;
  private present = this.latest;
  private call: Call | undefined;
  private shownInRefusal: Line[] = [];
  /** The ids among those with leeway whose records keep changing by themselves. */
  private readonly restless = new Set<string>();
  private passedSinceRefusal = false;
  /** Set while the state that ends a refused batch is still to come. */
  private refusedInBatch = false;

  constructor(private readonly live: Live) {}

  /** Notes that the call is about to do something. */
  begin(): Call {
    this.call ??= { before: this.now(), passed: new Map() };
    return this.call;
  }

  /** Refuses, once, an action on an entity whose record is not what the agent knows. The model must be fresh. */
  check(entity: Entity): void {
    const { id } = entity;
    const call = this.begin();
    // What the call's own earlier steps did counts as seen.
    const hasActed = this.live.actionStart !== undefined;
    if (call.passed.has(id)) {
      if (!hasActed) this.checkStill(entity);
      return;
    }
    this.compare(id, hasActed ? call.before : this.now());
    call.passed.set(id, this.now());
    this.passedSinceRefusal = true;
  }

  /** As check, for an entity that the agent did not name, and so may know nothing of. */
  checkUnnamed(entity: Entity): void {
    const { id } = entity;
    const isKnown = this.current.has(id) || this.outdated.has(id) || this.atLastReply.recordOf(id);
    if (!isKnown) this.refuse(id, undefined);
    this.check(entity);
  }

  /** Takes the page as it is for the last check before a press, which checkStill makes. */
  aimAt(entity: Entity): void {
    if (this.call?.passed.has(entity.id)) this.call.passed.set(entity.id, this.now());
  }

  /** Scrolling to an entity and pointing at it may add to its record or hide some of it, but may replace no text. */
  checkStill(entity: Entity): void {
    const { id } = entity;
    const then = this.call?.passed.get(id);
    const [was, is] = then && then !== this.now() ? [then.recordOf(id), this.now().recordOf(id)] : [];
    if (!was || !is || this.agrees(id, was, is)) return;
    const settled = (record: RecordText): RecordText => ({ ...record, rows: [], messages: [] });
    const labels = (record: PageRecord): string[] =>
      record.bodyLines.flatMap(entitiesOf).flatMap((one) => (one.tag === "btn" && one.id !== id ? [one.label] : []));
    const loses = (from: PageRecord, to: PageRecord): boolean =>
      lostTexts(settled(from), settled(to)).some((text) => !labels(from).includes(text));
    if (loses(was, is) && loses(is, was)) this.refuse(id, was);
  }

  /** The lines that tell what an entity outside any row is about, for a refusal that offers it. */
  contextOf(id: string): Line[] {
    const record = this.now().recordOf(id);
    if (!record || (record.isCard && record.bodyLines.length === 1)) return [];
    const texts = record.bodyLines.filter((line) => line !== record.own && line.parts.length > 0);
    const lines = [...record.headingLines.slice(-1), ...texts.slice(0, MAX_QUOTED)];
    this.shownInRefusal = lines;
    return [...new Set(lines)].filter((line) => line !== record.own);
  }

  /** Takes note of how a call, or a step of one, has ended. `sent` is the page as the server holds it. */
  hear(told: Told, sent: Line[]): void {
    const endedAsSent = told.state || told.asRead;
    if (!endedAsSent && (told.own || !this.live.isCurrent())) this.live.refresh();
    const picture = endedAsSent && sent !== this.live.model.lines ? new Picture(sent) : this.now();
    if (told.own) {
      if (this.call) this.advance(this.call.before, new Set(), false);
      this.acceptOwn(picture);
    }
    const shown = this.shownLines(told, sent);
    if (told.whole) this.skipTo(picture);
    this.advance(picture, shown, told.state === true);
    this.remember([...[...shown].flatMap(entitiesOf).map((entity) => entity.id), ...(told.ids ?? [])]);
    if (told.own || !told.step) this.atLastReply = picture;
    if (told.state) this.endLeeways();
    if (told.step && this.shownInRefusal.length > 0) this.refusedInBatch = true;
    this.call = undefined;
    this.shownInRefusal = [];
  }

  /** After another action or a fresh look, a call is no retry. But no look could catch up with a clock. */
  private endLeeways(): void {
    if (this.passedSinceRefusal) this.restless.clear();
    if (this.passedSinceRefusal || !this.refusedInBatch) {
      for (const id of this.leeways.keys()) if (!this.restless.has(id)) this.leeways.delete(id);
    }
    this.refusedInBatch = false;
  }

  private now(): Picture {
    if (this.present.lines !== this.live.model.lines) this.present = new Picture(this.live.model.lines);
    return this.present;
  }

  private compare(id: string, picture: Picture): void {
    const outdated = this.outdated.get(id);
    const source = this.current.has(id) ? this.latest : this.atLastReply;
    if (!outdated && source.lines === picture.lines) return;
    const [was, is] = [outdated ?? source.recordOf(id), picture.recordOf(id)];
    // What was not there cannot have changed.
    if (!is || (!was && !this.current.has(id))) return;
    if (!was || !this.agrees(id, was, is)) this.refuse(id, was);
  }

  private agrees(id: string, was: RecordText, is: PageRecord): boolean {
    return isSameEnough(was, is, this.leeways.get(id), (line) => this.live.ticks.clocksIn(line));
  }

  private refuse(id: string, was: RecordText | undefined): never {
    const is = this.now().recordOf(id);
    if (!is) throw new Refused("stale", `${id} is no longer on the page. Use snapshot to see what is there.`);
    if (was) this.leeways.set(id, widened(this.leeways.get(id), was, is));
    dropOldest(this.leeways, MAX_LEEWAYS);
    this.setApart(id, is);
    this.call?.passed.delete(id);
    this.passedSinceRefusal = false;
    const changed = was ? changedLines(was, is) : is.bodyLines.filter((line) => line.parts.length > 0);
    if (changed.length > 0 && changed.every((line) => this.live.ticks.isRunning(line))) this.restless.add(id);
    dropOldest(this.restless, MAX_LEEWAYS);
    this.shownInRefusal = linesToShow(is, changed, this.now().lines);
    const unshown = changed.filter((line) => !this.shownInRefusal.includes(line)).length;
    throw new Refused("stale", explain(id, was && lostTexts(was, is), unshown), this.shownInRefusal.map(lineItem));
  }

  private shownLines(told: Told, sent: Line[]): Set<Line> {
    const keys = new Set(told.keys);
    const shown = new Set([
      ...this.shownInRefusal,
      ...(keys.size > 0 ? sent.filter((line) => keys.has(line.key)) : []),
    ]);
    for (const id of told.ids ?? []) {
      const entity = this.live.model.ids.lookup(id)?.entity;
      if (entity?.line?.head === entity && entity?.line) shown.add(entity.line);
    }
    return shown;
  }

  /** Moves on to a later picture, of whose changes the agent has been shown only some lines. */
  private advance(next: Picture, shown: Set<Line>, listsRemovals: boolean): void {
    const wasShown = (was: RecordText, is: PageRecord | undefined): boolean => {
      if (!is || isSameRecord(was, is)) return is !== undefined;
      const changed = changedLines(was, is);
      return changed.length > 0 ? changed.every((line) => shown.has(line)) : listsRemovals || shown.has(is.own);
    };
    const earlier = this.latest;
    this.latest = next;
    const behind = shown.size > 0 || listsRemovals ? [...this.outdated] : [];
    for (const id of earlier.lines === next.lines ? [] : this.current) {
      const was = earlier.recordOf(id);
      if (was && !wasShown(was, next.recordOf(id))) this.setApart(id, was);
    }
    for (const [id, was] of behind) {
      if (this.live.model.ids.lookup(id)?.entity && wasShown(was, next.recordOf(id))) this.makeCurrent(id);
    }
  }

  /** Moves on to a later picture, all of whose changes count as seen. */
  private skipTo(next: Picture): void {
    const earlier = this.latest;
    this.latest = next;
    if (earlier.lines === next.lines || this.current.size === 0) return;
    for (const { id } of difference(earlier.lines, next.lines).removed.flatMap(entitiesOf)) {
      // An id that has gone may come back for another record, unseen.
      const was = this.current.has(id) && !this.live.model.ids.lookup(id)?.entity && earlier.recordOf(id);
      if (was) this.setApart(id, was);
    }
  }

  /** What the agent's own steps changed counts as seen, and so does what they brought back. */
  private acceptOwn(next: Picture): void {
    const earlier = this.latest;
    this.skipTo(next);
    if (earlier.lines === next.lines) return;
    for (const [id, known] of this.outdated) {
      if (!this.live.model.ids.lookup(id)?.entity) continue;
      const was = earlier.recordOf(id);
      if (!was || this.agrees(id, known, was)) this.makeCurrent(id);
    }
  }

  private remember(ids: string[]): void {
    for (const id of ids) if (!this.outdated.has(id) && this.live.model.ids.lookup(id)?.entity) this.makeCurrent(id);
    dropOldest(this.current, MAX_REMEMBERED);
  }

  private makeCurrent(id: string): void {
    this.outdated.delete(id);
    this.current.add(id);
  }

  private setApart(id: string, record: RecordText): void {
    this.current.delete(id);
    this.outdated.set(id, textOnly(record));
    dropOldest(this.outdated, MAX_REMEMBERED);
  }
}

function dropOldest(entries: Set<string> | Map<string, unknown>, limit: number): void {
  for (const key of entries.keys()) {
    if (entries.size <= limit) return;
    entries.delete(key);
  }
}

/** A small record whole, and of a large one what changed. */
function linesToShow(record: PageRecord, changed: Line[], order: Line[]): Line[] {
  const { own, headingLines, bodyLines } = record;
  const small = bodyLines.length <= MAX_LINES_SHOWN;
  const context = small ? bodyLines.filter((line) => line.parts.some((part) => !isEntity(part))) : [];
  const chosen = new Set([...changed.slice(0, MAX_LINES_SHOWN), ...headingLines.slice(-1), ...context, own]);
  return order.filter((line) => chosen.has(line));
}

function explain(id: string, lost: string[] | undefined, unshown: number): string {
  const quotes = [...new Set(lost)].filter((text) => text.length <= MAX_QUOTE).slice(0, MAX_QUOTED);
  const before = quotes.length > 0 ? `, when it had ${quotes.map((text) => `"${text}"`).join(", ")}` : "";
  const cause = lost
    ? `or the text around it has changed since you last saw it${before}`
    : "is new since your last call";
  const rest = unshown > 0 ? ` (snapshot has ${unshown} more changed lines)` : "";
  return `${id} ${cause}. Repeat the call if you still mean it. It is now${rest}:`;
}
