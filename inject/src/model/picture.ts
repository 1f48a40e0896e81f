// The page at one moment, and the record of each control in it: its label, the headings above it,
// and the text of its row or card, else of its dialog, else of its section.

import { hasLetters } from "../page/text";
import { cellsIn, wholeLabel } from "./cells";
import { noticeAround } from "./notices";
import { type Block, type Entity, entitiesOf, isDialog, isEntity, isField, type Line, textOf } from "./parts";
import { sidePaneAround } from "./side-panes";
import { isRecord } from "./subject";

// A larger one of several like boxes is a column or a pane, and no card.
const MAX_CARD_LINES = 60;
const MAX_ROW_SPAN = 200;
const SECTION_ROLES = /^(region|article|tabpanel|main|navigation|complementary)$/;
const POPUP_ROLES = /^(dialog|alertdialog|menu|listbox|tooltip)$/;
// Choosing one of these means only what it says.
const SELF_CONTAINED = /^(option|tab)$/;

/** A record as text alone, which is cheap to keep. */
export interface RecordText {
  /** Whether the body is one row or card, and not a wider part of the page. */
  isCard: boolean;
  label: string[];
  headings: string[];
  body: string[];
  /** The rows in a section, each as one text. Their order does not count. */
  rows: string[];
  messages: string[];
  /** The plain texts of a section that are in side panes, away from the control. */
  beside: string[];
  /** In a section, the text of each small box around the control, which would be its card if there were more like it. */
  boxes: string[];
}

/** A record with the lines that it was read from. */
export interface PageRecord extends RecordText {
  own: Line;
  headingLines: Line[];
  bodyLines: Line[];
}

interface Span {
  start: number;
  end: number;
}

type Body = Pick<PageRecord, "body" | "rows" | "messages" | "beside" | "bodyLines">;

export class Picture {
  private places: Map<string, [Entity, number]> | undefined;
  private alike: Map<string, number[]> | undefined;
  private outline: number[] | undefined;
  private readonly spans = new Map<Block, Span>();
  private readonly bodies = new Map<string, Body>();

  /** Lines never change, and nor does the chain of blocks above each, so an old list of them stays true. */
  constructor(readonly lines: Line[]) {}

  /** Undefined if nothing had the id at that moment. */
  recordOf(id: string): PageRecord | undefined {
    this.places ??= this.findPlaces();
    const [entity, at] = this.places.get(id) ?? [];
    if (!entity || at === undefined) return undefined;
    const own = this.lines[at] as Line;
    const card =
      isOwnRecord(own, entity) || SELF_CONTAINED.test(entity.role) ? { start: at, end: at + 1 } : this.card(entity, at);
    const headingLines = this.headingsAbove(card ?? { start: at, end: at + 1 }, own);
    const text = card
      ? this.withCellsFromAbove(this.cardBody(this.withFirstRow(card, entity)), at)
      : this.withTextBelow(this.sectionBody(at, entity), at, entity);
    return {
      ...text,
      own,
      headingLines,
      isCard: card !== undefined,
      label: [wholeLabel(entity)],
      headings: headingLines.map((line) => cellsIn(line).join(" ")),
      boxes: card ? [] : this.boxesAround(at),
    };
  }

  private findPlaces(): Map<string, [Entity, number]> {
    const places = new Map<string, [Entity, number]>();
    this.lines.forEach((line, at) => {
      if (line.head) places.set(line.head.id, [line.head, at]);
      for (const part of line.parts) if (isEntity(part)) places.set(part.id, [part, at]);
    });
    return places;
  }

  /** The lines inside a block that holds the line at an index. */
  private spanOf(block: Block, at: number): Span {
    let span = this.spans.get(block);
    if (!span) {
      span = block.parent ? { start: at, end: at + 1 } : { start: 0, end: this.lines.length };
      while (isInside(this.lines[span.start - 1], block)) span.start--;
      while (isInside(this.lines[span.end], block)) span.end++;
      this.spans.set(block, span);
    }
    return span;
  }

  /** A card that is too large or too unusual to be a row: a box whose like beside it has the same control. */
  private card(entity: Entity, at: number): Span | undefined {
    const own = this.lines[at] as Line;
    const others = this.linesWithLike(entity).filter((other) => Math.abs(other - at) <= 2 * MAX_CARD_LINES);
    // Twins in one row are told apart by their columns.
    if (isRecord(own) && others.filter((other) => other === at).length > 1) return undefined;
    for (let box: Block | null = own.block; box?.parent && others.length > 1; box = box.parent) {
      const span = this.spanOf(box, at);
      if (span.end - span.start > MAX_CARD_LINES || POPUP_ROLES.test(box.role)) break;
      const hasLike = others.some((other) => areSiblingsAlike(box as Block, (this.lines[other] as Line).block));
      if (hasLike && this.lines.slice(span.start, span.end).some(hasText)) return span;
    }
    return undefined;
  }

  private linesWithLike(entity: Entity): number[] {
    const keyOf = (one: Entity): string => `${one.tag} ${one.label}`;
    if (!this.alike) {
      this.alike = new Map();
      for (const [one, at] of this.places?.values() ?? []) {
        const group = this.alike.get(keyOf(one));
        if (group) group.push(at);
        else this.alike.set(keyOf(one), [at]);
      }
    }
    return this.alike.get(keyOf(entity)) ?? [];
  }

  private cardBody(span: Span): Body {
    const bodyLines = this.lines.slice(span.start, span.end);
    return { bodyLines, body: bodyLines.flatMap(cellsIn), rows: [], messages: [], beside: [] };
  }

  /** A record may take two rows. The second is then one wide cell, or reads like the second of the next record. */
  private withFirstRow(card: Span, entity: Entity): Span {
    const [above, own] = [this.lines[card.start - 1], this.lines[card.start] as Line];
    if (above?.head?.kind !== "row" || !isRecord(own) || above.block.parent !== own.block.parent) return card;
    const hasLike = (line: Line | undefined): boolean => !!line && entitiesOf(line).some((one) => isLike(one, entity));
    const readsAlike = (line: Line | undefined): boolean => hasLike(line) && textOf(line as Line) === textOf(own);
    const isWide = own.block.shape === "row" && !hasColumns(own) && hasColumns(above);
    const takesTurns = !hasLike(above) && [card.start - 2, card.start + 2].some((at) => readsAlike(this.lines[at]));
    return isWide || takesTurns ? { ...card, start: card.start - 1 } : card;
  }

  /** A bar of buttons at the top of a pane is about the heading and the text below it. */
  private withTextBelow(found: Body, at: number, entity: Entity): Body {
    const own = this.lines[at] as Line;
    if (isField(entity) || !/^(#|javascript:|$)/.test(entity.href)) return found;
    const headingAfter = (from: number): number | undefined =>
      this.titles().find((index) => index > from && isOnSameLayer(this.lines[index] as Line, own));
    const heading = headingAfter(at);
    if (heading === undefined) return found;
    let pane: Block | null = own.block;
    while (pane && this.spanOf(pane, at).end <= heading) pane = pane.parent;
    const { start, end } = this.spanOf(pane ?? own.block, at);
    const isLead = (line: Line): boolean => isOnSameLayer(line, own) && (line.head?.tag === "h" || saysSomething(line));
    if (heading - start > MAX_CARD_LINES || this.lines.slice(start, heading).some(isLead)) return found;
    const lines = this.lines.slice(heading, Math.min(end, headingAfter(heading) ?? end));
    const below = bodyOf(lines.filter((line) => isOnSameLayer(line, own) && !found.bodyLines.includes(line)));
    return { ...found, bodyLines: [...found.bodyLines, ...below.bodyLines], body: [...found.body, ...below.body] };
  }

  private withCellsFromAbove(found: Body, at: number): Body {
    const siblings = (this.lines[at] as Line).block.parent;
    for (let up = 1; up <= MAX_ROW_SPAN && this.lines[at - up]?.block.parent === siblings; up++) {
      const row = this.lines[at - up] as Line;
      const reaching = row.spans?.filter((span) => span.rows > up) ?? [];
      if (reaching.length > 0) found.bodyLines.unshift(row);
      found.body.unshift(...reaching.map((span) => span.text));
    }
    return found;
  }

  private boxesAround(at: number): string[] {
    const boxes = new Set<string>();
    for (let box: Block | null = (this.lines[at] as Line).block; box; box = box.parent) {
      const span = this.spanOf(box, at);
      if (span.end - span.start > MAX_CARD_LINES) break;
      boxes.add(this.cardBody(span).body.join("\n"));
    }
    return [...boxes];
  }

  /** The indexes of all headings, captions and legends. */
  private titles(): number[] {
    this.outline ??= this.lines.flatMap((line, at) => (line.head?.tag === "h" || titledBy(line) ? [at] : []));
    return this.outline;
  }

  /** The nearest heading of each higher level, outermost first, with the titles of the tables and groups around. */
  private headingsAbove({ start, end }: Span, own: Line): Line[] {
    const above: Line[] = [];
    // The heading of a card closes that of the card before it.
    let level = Math.min(...this.lines.slice(start, end).map((line) => line.level ?? Number.POSITIVE_INFINITY));
    const titles = this.titles();
    for (let i = titles.findLastIndex((at) => at < start); i >= 0; i--) {
      const line = this.lines[titles[i] as number] as Line;
      const group = titledBy(line);
      const rank = line.level ?? 0;
      if (group ? !isInside(own, group) : rank >= level || (rank > 1 && !isOnSameLayer(line, own))) continue;
      above.unshift(line);
      if (!group) level = rank;
    }
    return above;
  }

  /** The innermost section around a line that has any text. A bar of buttons is part of what is around it. */
  private sectionBody(at: number, entity: Entity): Body {
    const own = this.lines[at] as Line;
    // A frame that is simply on the page is a section itself.
    const around = sectionOf(own.block);
    if (entity.kind === "frame" && (!around.parent || around.role === "main")) return bodyOf([]);
    const pane = leadsAway(entity) && !isDialog(around) ? sidePaneAround(own.block) : undefined;
    if (pane && pane.depth >= around.depth) {
      // It is a site's menu. Its address says where it leads, whatever the page beside it shows.
      const found = withOwn(this.bodyWithin(pane, at), own);
      return { ...found, body: [...found.body, entity.href] };
    }
    for (let box = sectionOf(own.block); ; box = sectionOf(box.parent)) {
      const found = this.bodyWithin(box, at);
      if (!box.parent || isDialog(box) || found.bodyLines.some(hasText)) return withOwn(found, own);
      if (box.parent.context.place.region !== box.context.place.region) return withOwn(found, own);
    }
  }

  private bodyWithin(box: Block, at: number): Body {
    const own = this.lines[at] as Line;
    const whole = this.spanOf(box, at);
    const spans = isDialog(box) ? [whole] : this.headedSpans(box, whole, at);
    const pane = isDialog(box) ? undefined : sidePaneAround(own.block);
    const paneStart = pane && this.spanOf(pane, at).start;
    const key = [own.region, layerOf(own.block)?.depth, box.depth, whole.start, paneStart];
    const name = key.concat(spans.flatMap((span) => [span.start, span.end])).join();
    let found = this.bodies.get(name);
    if (!found) {
      const belongs = (line: Line): boolean => isOnSameLayer(line, own) || isDialog(box);
      const lines = spans.flatMap((span) => this.lines.slice(span.start, span.end)).filter(belongs);
      found = bodyOf(lines, isDialog(box) ? undefined : textsBeside(lines, pane));
      this.bodies.set(name, found);
    }
    return found;
  }

  /** The text between the headings around a line, and the text that leads into a section which the page has marked. */
  private headedSpans(box: Block, whole: Span, at: number): Span[] {
    const own = this.lines[at] as Line;
    const headings = this.titles().filter((index) => {
      const line = this.lines[index] as Line;
      const isWithin = index >= whole.start && index < whole.end && line.head?.tag === "h";
      return isWithin && isOnSameLayer(line, own);
    });
    const start = headings.findLast((index) => index <= at) ?? whole.start;
    const end = headings.find((index) => index > at) ?? whole.end;
    const rank = (index: number): number => this.lines[index]?.level ?? 0;
    const leadEnd = headings.find((index) => index > whole.start) ?? whole.end;
    const isSubsection = headings[0] !== whole.start || rank(whole.start) < rank(start);
    const hasLead = box.parent && box.role !== "main" && leadEnd <= start;
    return hasLead && isSubsection
      ? [
          { start: whole.start, end: leadEnd },
          { start, end },
        ]
      : [{ start, end }];
  }
}

function bodyOf(bodyLines: Line[], beside = new Set<Line>()): Body {
  const whole = (line: Line): string => cellsIn(line).join(" | ");
  const isPlain = (line: Line): boolean => !line.live && !isRecord(line) && !noticeAround(line);
  return {
    bodyLines,
    body: bodyLines.filter((line) => isPlain(line) && !beside.has(line)).flatMap(cellsIn),
    rows: bodyLines.filter(isRecord).map(whole).sort(),
    messages: bodyLines.filter((line) => line.live || noticeAround(line)).map(whole),
    beside: [...beside].filter(isPlain).map(whole),
  };
}

/** The texts in side panes other than a control's own. There are none if nothing else says what the control is for. */
function textsBeside(lines: Line[], ownPane: Block | undefined): Set<Line> {
  const isBeside = (line: Line): boolean => {
    const pane = sidePaneAround(line.block);
    return !!pane && pane !== ownPane;
  };
  const texts = lines.filter((line) => !line.head && !line.parts.some(isEntity) && isBeside(line));
  return new Set(texts.length > 0 && lines.some((line) => hasText(line) && !isBeside(line)) ? texts : []);
}

/** A message may go without making anything stale, but not the one that the control is in. */
function withOwn(found: Body, own: Line): Body {
  const notice = noticeAround(own);
  const kept = notice ? found.bodyLines.filter((line) => noticeAround(line) === notice) : own.live ? [own] : [];
  return kept.length > 0 ? { ...found, body: [...found.body, ...kept.flatMap(cellsIn)] } : found;
}

function leadsAway({ tag, href }: Entity): boolean {
  return tag === "link" && href.startsWith("/");
}

function isLike(one: Entity, other: Entity): boolean {
  return one.tag === other.tag && one.label === other.label;
}

function hasColumns({ parts }: Line): boolean {
  return parts.some((part) => !isEntity(part) && part.includes(" | "));
}

function saysSomething(line: Line): boolean {
  return !line.live && line.parts.some((part) => !isEntity(part) && hasLetters(part));
}

function hasText(line: Line): boolean {
  const hasWords = line.parts.length > 0 && (line.atoms.length > 0 || !isRecord(line));
  return hasWords || entitiesOf(line).some((entity) => /^(inp|sel|img)$/.test(entity.tag));
}

/** A row of nothing but buttons belongs to the rows above it, and one with the same control twice to its columns. */
function isOwnRecord(line: Line, entity: Entity): boolean {
  if (!isRecord(line)) return false;
  const isTwin = (other: Entity): boolean => other !== entity && isLike(other, entity) && other.href === entity.href;
  return entity === line.head || (hasText(line) && (entity.tag === "link" || !entitiesOf(line).some(isTwin)));
}

function ancestorAt(block: Block | null, depth: number): Block | null {
  let box = block;
  while (box && box.depth > depth) box = box.parent;
  return box;
}

function isInside(line: Line | undefined, block: Block): boolean {
  return !!line && ancestorAt(line.block, block.depth) === block;
}

function areSiblingsAlike(box: Block, otherBlock: Block): boolean {
  const other = ancestorAt(otherBlock, box.depth);
  return !!other && other !== box && other.parent === box.parent && other.element.localName === box.element.localName;
}

/** The table or group whose title a line is. */
function titledBy(line: Line): Block | null {
  return /^(caption|legend)$/.test(line.block.element.localName) ? line.block.parent : null;
}

function isLayer(block: Block): boolean {
  return block.position === "fixed" || POPUP_ROLES.test(block.role);
}

function layerOf(block: Block | null): Block | null {
  let box = block;
  while (box && !isLayer(box)) box = box.parent;
  return box;
}

/** Whether a line is in the same region as a control, and not in something that floats beside it. */
function isOnSameLayer(line: Line, own: Line): boolean {
  const isContent = (region: string): boolean => /^(main|form|search)$/.test(region);
  if (line.region !== own.region && !(isContent(line.region) && isContent(own.region))) return false;
  const layer = layerOf(line.block);
  return !layer || isInside(own, layer);
}

function isSection(block: Block): boolean {
  return block.element.localName === "section" || SECTION_ROLES.test(block.role) || isLayer(block);
}

/** The dialog that a block is in, or else the nearest section, or else the document. */
function sectionOf(block: Block | null): Block {
  let nearest: Block | undefined;
  for (let box = block as Block; ; box = box.parent) {
    if (isDialog(box)) return box;
    if (isSection(box)) nearest ??= box;
    if (!box.parent) return nearest ?? box;
  }
}
