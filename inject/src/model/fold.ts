// Turns a block's content into its lines, folding headings, messages and records into one line each.

import { dateEvents } from "../calendars/events";
import { isErrorOverlay } from "../page/error-overlays";
import { fillsView, smallerThan } from "../page/layout";
import { hasWords, sameWords, shorten, squeeze } from "../page/text";
import { attribute, kindOf, listening } from "../page/tree";
import { clickableEntity } from "../read/entities";
import { isSmallDrawing } from "../read/icon-names";
import { messageRole } from "../read/messages";
import { CONTROL_SELECTOR, headingLevel } from "../read/roles";
import { statesOf } from "../read/states";
import { hasHeadings, isHeaderRow } from "../read/tables";
import { inScreenOrder, isDataCell, isStrip, joinHalves, markWindow, sortOfHeader, windowIn } from "./grids";
import {
  attributeOf,
  type Block,
  type Entity,
  entitiesOf,
  isBlock,
  isControl,
  isEntity,
  isField,
  type Line,
  lineKey,
  makeEntity,
  type Part,
  textOf,
} from "./parts";
import { haveSameColumns, withEmptyColumns } from "./strips";

// Past these sizes an element is a section of the page and not one record.
const CARD = { lines: 14, text: 500 };
const TABLE_ROW = { lines: 80, text: 2400 };
const MESSAGE = { lines: 6, text: 600 };
const MIN_REPEATS = 3;
const NEVER_RECORDS = /^(p|pre|blockquote|main|nav|header|footer|aside|form|fieldset|body|td|th|tr|tbody|ul|ol|dd|dt)$/;

export function assemble(block: Block): void {
  block.asRow = block.likeness = undefined;
  const undrawn = windowIn(block);
  const joined = joinHalves(block, gather(block, undrawn !== undefined), joinedRow);
  const lines = markWindow(block, dateEvents(block, joined, refold), undrawn);
  const folded = fold(block, lines);
  block.lines = folded ? [folded] : lines;
}

function refold({ block }: Line, kept: Line[]): Line | undefined {
  return block.shape === "row" ? tableRow(block, kept) : card(block, kept, block.clickable);
}

function gather(block: Block, isWindow: boolean): Line[] {
  const only = block.content.length === 1 ? block.content[0] : undefined;
  if (only && isBlock(only) && only.shape !== "item") return only.lines;
  const records = block.shape === "row" ? undefined : findRecords(block);
  const lines: Line[] = [];
  for (const entry of inScreenOrder(block.content)) {
    const strip = isWindow && isBlock(entry) && isStrip(entry) ? stripRow(entry) : undefined;
    const row = strip ?? (isBlock(entry) && records?.has(entry) ? entry.asRow : undefined);
    if (row) lines.push(row);
    else if (!isBlock(entry)) append(lines, entry, block);
    else {
      for (const line of entry.lines) {
        if (line === entry.lines[0]) append(lines, line, block);
        else lines.push(line);
      }
    }
  }
  return lines;
}

/** Adds a line, unless it or the one before only repeats the other's label. */
function append(lines: Line[], line: Line, parent: Block): void {
  const last = lines.at(-1);
  const echo = last && (repeatsLabel(line, last) ? line : repeatsLabel(last, line) ? last : undefined);
  // Under headings, a cell that lost its text would read as empty.
  const dropped = echo && parent.shape === "row" && hasHeadings(parent.element) ? undefined : echo;
  if (dropped && dropped === last) lines.pop();
  if (dropped !== line) lines.push(line);
}

function repeatsLabel(text: Line, labelled: Line): boolean {
  const entity = labelled.head;
  if (text.head || text.parts.length !== 1 || !entity) return false;
  if (!isField(entity) && entity.tag !== "img" && !entity.element.matches("svg *")) return false;
  return entity.label !== "" && sameWords(textOf(text), entity.label);
}

function fold(block: Block, lines: Line[]): Line | undefined {
  if (block.shape === "row") return tableRow(block, lines);
  if (block.shape === "heading" && fits(lines, CARD)) return heading(block, lines);
  if (block.shape === "message" && fits(lines, MESSAGE)) return message(block, lines);
  if (block.shape === "message" && isErrorOverlay(block.element)) return message(block, startOfError(lines));
  return block.clickable && !isDataCell(block) ? clickable(block, lines) : undefined;
}

function fits(lines: Line[], limit: { lines: number; text: number }): boolean {
  if (lines.length === 0 || lines.length > limit.lines) return false;
  let size = 0;
  for (const line of lines) {
    if (line.day) return false;
    if (line.head && /^(row|header|frame|scroll|grid|list)$/.test(line.head.kind)) return false;
    size += textOf(line).length;
  }
  return size <= limit.text;
}

function foldedLine(block: Block, head: Entity, parts: Part[], lines: Line[]): Line {
  const atoms = lines.flatMap((line) => line.atoms);
  const level = lines.find((line) => line.level)?.level;
  const region = block.context.place.region;
  return { key: lineKey(block.element, 0), block, region, head, parts, atoms, level, index: 0 };
}

function partsOf(line: Line): Part[] {
  return line.parts.length > 0 ? line.parts : line.head ? [line.head] : [];
}

function join(groups: Part[][], separator: string): Part[] {
  const joined: Part[] = [];
  const add = (part: Part): void => {
    const last = joined.at(-1);
    if (typeof part === "string" && typeof last === "string") joined[joined.length - 1] = last + part;
    else joined.push(part);
  };
  groups.forEach((group, i) => {
    if (i > 0) add(separator);
    for (const part of group) add(part);
  });
  return joined;
}

function heading(block: Block, lines: Line[]): Line {
  const label = squeeze(lines.map(textOf).join(" "));
  const head = makeEntity(block.element, "h", "heading", label, block.clickable ? ["clickable", "true"] : []);
  return { ...foldedLine(block, head, join(lines.map(partsOf), " "), lines), level: headingLevel(block.element) };
}

/** The cause and its place come first in an overlay, and the stack of the build tool last. */
function startOfError(lines: Line[]): Line[] {
  const texts = lines.filter((line) => line.parts.length > 0 && !entitiesOf(line).some(isControl));
  let count = Math.min(texts.length, 2 * MESSAGE.lines);
  while (count > 1 && !fits(texts.slice(0, count), { ...MESSAGE, lines: count })) count--;
  const [shown, last] = [texts.slice(0, count), texts[count]];
  const controls = lines.flatMap((line) => entitiesOf(line).filter(isControl));
  const rest: Part[] = [...(last ? ["… (read_page has the rest)"] : []), ...controls];
  return shown[0] && rest.length > 0 ? [...shown, { ...shown[0], parts: rest, atoms: [] }] : shown;
}

function message(block: Block, lines: Line[]): Line | undefined {
  // A live region around a form or a list of results is content.
  if (lines.some((line) => entitiesOf(line).some(isField)) || lines.every((line) => line.parts.length === 0))
    return undefined;
  const live = messageRole(block.element, block.role);
  const head = makeEntity(block.element, "alert", live, shorten(squeeze(lines.map(textOf).join(" ")), 80));
  return { ...foldedLine(block, head, join(lines.map(partsOf), " "), lines), live };
}

function rowEntity(block: Block, kind: string, clickableRow: boolean): Entity {
  const attrs = block.element.hasAttributes() ? statesOf(block.element, "button") : [];
  if (clickableRow) attrs.push("clickable", "true");
  return makeEntity(block.element, "elt", kind, "", attrs);
}

function tableRow(block: Block, lines: Line[]): Line | undefined {
  const opener = openerIn(block, lines);
  if (!fits(opener ? lines.filter((line) => line !== opener) : lines, TABLE_ROW)) return undefined;
  const kept = new Set(lines);
  // An empty cell stays, so that the columns line up with the header.
  const cells = cellsOf(block).map((cell) => join(cell.filter((line) => kept.has(line)).map(partsOf), " "));
  while (cells.at(-1)?.length === 0) cells.pop();
  const head = opener?.head ?? rowEntity(block, isHeaderRow(block.element) ? "header" : "row", block.clickable);
  const sort = head.kind === "header" ? sortOfHeader(block.element) : "";
  if (sort) head.attrs.push("sort", sort);
  const row = foldedLine(block, head, join(cells, " | "), lines);
  for (const cell of block.content) {
    const rows = isBlock(cell)
      ? Number(attribute(cell.element, "rowspan") || attribute(cell.element, "aria-rowspan"))
      : 0;
    if (isBlock(cell) && rows > 1) row.spans = [...(row.spans ?? []), { rows, text: cell.lines.map(textOf).join(" ") }];
  }
  return row;
}

/** The one clickable card in a cell stands for its whole row, which it would otherwise break up. */
function openerIn(row: Block, lines: Line[]): Line | undefined {
  const [opener, another] = lines.filter((line) => line.head?.kind === "row");
  return opener?.block.clickable && opener.block.shape === "plain" && !another && hasHeadings(row.element)
    ? opener
    : undefined;
}

/** A row of a windowed grid that has no roles. Its cells are no records of their own. */
function stripRow(block: Block): Line | undefined {
  const cells = cellsOf(block);
  if (!fits(cells.flat(), TABLE_ROW)) return undefined;
  const parts = join(
    cells.map((cell) => join(cell.map(partsOf), " ")),
    " | ",
  );
  if (block.asRow?.head?.kind !== "row" || textOf(block.asRow) !== textOf({ ...block.asRow, parts })) {
    block.asRow = foldedLine(block, rowEntity(block, "row", block.clickable), parts, cells.flat());
  }
  return block.asRow;
}

/** One row from its halves, each of which has dropped the empty cells at its end. */
function joinedRow(pieces: Line[]): Line {
  const first = pieces[0] as Line;
  const padded = pieces.map(({ block, parts }) => {
    const shown = parts
      .filter((part) => !isEntity(part))
      .join("")
      .split(" | ").length;
    return [...parts, " | ".repeat(Math.max(0, cellsOf(block).length - shown))];
  });
  const sort = pieces.map(({ head }) => attributeOf(head as Entity, "sort")).find(Boolean);
  const head = first.head as Entity;
  const attrs = sort && !attributeOf(head, "sort") ? [...head.attrs, "sort", sort] : head.attrs;
  return foldedLine(first.block, { ...head, attrs }, join(padded, " | "), pieces);
}

/** The lines of each cell. Grids often put a wrapper between a row and its cells. */
export function cellsOf(row: Block): Line[][] {
  const hasCells = holdsCells(row);
  return row.content.flatMap((entry): Line[][] => {
    if (!isBlock(entry)) return hasCells && isNameless(entry) ? [] : [[entry]];
    if (entry.shape === "cell") return [entry.lines];
    if (holdsCells(entry)) return cellsOf(entry);
    // Between cells, what is empty is a spacer or a handle.
    return hasCells && entry.lines.every(isNameless) ? [] : [entry.lines];
  });
}

function isNameless({ head, parts }: Line): boolean {
  return parts.length === 0 && head?.label === "" && !head.element.matches(CONTROL_SELECTOR);
}

function holdsCells(block: Block): boolean {
  return block.content.some((inner) => isBlock(inner) && (inner.shape === "cell" || holdsCells(inner)));
}

function clickable(block: Block, lines: Line[]): Line | undefined {
  const entities = lines.flatMap((line) => (lines.length > CARD.lines ? [] : entitiesOf(line)));
  const texts = lines.length > CARD.lines ? [] : lines.filter((line) => line.parts.length > 0);
  if (lines.length === 0) {
    if (!block.visible || block.context.clipper || block.context.transparent) return undefined;
    const icon = clickableEntity(block.element);
    // The text of an icon may be pushed out of sight.
    const isIcon = (icon.label && !block.element.textContent?.trim()) || isSmallDrawing(block.element);
    // A button that holds its own closed menu has text, none of which shows.
    const opensMenu = block.element.hasAttribute("aria-expanded") && !smallerThan(block.element, 1);
    return isIcon || opensMenu ? foldedLine(block, icon, [], []) : undefined;
  }
  if (!fits(lines, CARD) || isDelegate(block) || /^(dialog|alertdialog|listbox|tablist|main)$/.test(block.role)) {
    return undefined;
  }
  // A menu of one line and no items is the button that opens the real one.
  if (block.role === "menu" && (lines.length > 1 || entities.some(isControl))) return undefined;
  // A backdrop or a set of tabs listens for its own ends.
  if (lines.some((line) => line.region !== block.context.place.region) || entities.some(({ role }) => role === "tab"))
    return undefined;
  // Konva and ECharts listen on a wrapper, and as a button it would hide its canvas.
  if (entities.some((entity) => entity.tag === "canvas" || showsValues(entity))) return undefined;
  if (entities.some(isControl)) {
    // As a card of its own, it would break up its row.
    if (block.role === "cell" && block.context.inDataTable) return undefined;
    const wrapsField = entities.some((entity) => entity.tag === "inp" || entity.tag === "sel");
    // A page's content may listen for its own ends, and is no card however little it holds.
    const isPane = (): boolean => !block.context.pointer && fillsView(block.element);
    if (texts.length === 0 || wrapsField || block.position === "fixed" || isPane()) return undefined;
    return card(block, lines, true);
  }
  if (texts.length > 1) return card(block, lines, true);
  const button = clickableEntity(block.element);
  if (!attribute(block.element, "aria-label")) button.label = squeeze(lines.map(textOf).join(" ")) || button.label;
  return foldedLine(block, button, [], lines);
}

function showsValues(entity: Entity): boolean {
  return entity.tag === "img" && attributeOf(entity, "val") + attributeOf(entity, "chart") !== "";
}

function card(block: Block, lines: Line[], clickableRow: boolean): Line {
  const cells = withEmptyColumns(block, lines).flatMap((line) => (line ? splitAtButtons(line) : [[]]));
  return foldedLine(block, rowEntity(block, "row", clickableRow), join(cells, " | "), lines);
}

/** Buttons at the end of a line are cells of their own. */
function splitAtButtons(line: Line): Part[][] {
  const parts = [...partsOf(line)];
  const buttons: Part[][] = [];
  for (let last = parts.at(-1); last !== undefined && parts.length > 1; last = parts.at(-1)) {
    if (isEntity(last) ? last.tag !== "btn" : last.trim() !== "") break;
    if (isEntity(last)) buttons.unshift([last]);
    parts.pop();
  }
  const last = parts.at(-1);
  if (buttons.length > 0 && typeof last === "string") parts[parts.length - 1] = last.trimEnd();
  return [parts, ...buttons];
}

/** Whether a block listens for clicks on behalf of a list of like children. */
function isDelegate(block: Block): boolean {
  if (!listening.has(block.element) || block.context.pointer || block.element.localName === "body") return false;
  const children = block.content.filter(isBlock);
  const first = children[0];
  if (!first || children.length < 2 || children.length < block.content.length) return false;
  const listed = first.shape === "item" || first.element.hasAttributes() || children.length >= MIN_REPEATS;
  const unlike = children.findIndex((child) => likeness(child) !== likeness(first));
  // A list of controls may end in something else, such as a link to more.
  const hasControl = (child: Block): boolean => child.lines.some((line) => entitiesOf(line).some(isControl));
  const hasFoot = unlike === children.length - 1 && unlike >= MIN_REPEATS && children.every(hasControl);
  return listed && first.element.localName !== "p" && (unlike < 0 || hasFoot);
}

function likeness(block: Block): string {
  if (block.shape === "item") return "item";
  block.likeness ??= kindOf(block.element);
  return block.likeness;
}

/** The children that are records of a list. */
function findRecords(parent: Block): Set<Block> | undefined {
  const delegate = isDelegate(parent);
  let groups: Map<string, Block[]> | undefined;
  for (const child of parent.content) {
    if (!isBlock(child) || (child.shape !== "plain" && child.shape !== "item")) continue;
    if (parent.content.length < 2 && child.shape !== "item") continue;
    if (child.asRow === undefined || delegate) child.asRow = candidateRow(child, delegate);
    if (!child.asRow) continue;
    groups ??= new Map();
    const name = likeness(child);
    const group = groups.get(name);
    if (group) group.push(child);
    else groups.set(name, [child]);
  }
  const records = groups && new Set([...groups.values()].flatMap((group) => (delegate ? group : recordsAmong(group))));
  if (groups && groups.size > 1 && records?.size) addOddRows(parent, records);
  return records;
}

/** A row that is selected or being edited may have another class, and still has the same cells. */
function addOddRows({ content }: Block, records: Set<Block>): void {
  content.forEach((child, i) => {
    if (!isBlock(child) || !child.asRow || records.has(child)) return;
    const isLike = (other: Line | Block | undefined): boolean =>
      !!other && isBlock(other) && records.has(other) && haveSameColumns(child, other);
    if (isLike(content[i - 1]) || isLike(content[i + 1])) records.add(child);
  });
}

function candidateRow(block: Block, delegated: boolean): Line | null {
  const { lines } = block;
  if (NEVER_RECORDS.test(block.element.localName) || !fits(lines, CARD)) return null;
  if (lines.some((line) => line.live || line.level === 1 || line.region !== block.context.place.region)) return null;
  const entities = lines.flatMap(entitiesOf);
  const hasText = lines.some((line) => line.parts.some((part) => !isEntity(part) && hasWords(part)));
  if (delegated && hasText && !entities.some(isControl))
    return block.asRow?.head?.attrs.includes("clickable") ? block.asRow : card(block, lines, true);
  // A label, its field and a hint are part of a form, unless a button acts on them.
  const hasButton = entities.some((entity) => entity.tag === "btn");
  if (
    !hasButton &&
    entities.filter(isField).length === entities.length &&
    entities.some((entity) => entity.tag !== "chk")
  )
    return null;
  const named = hasText || (hasButton && lines.some((line) => line.atoms.length > 0));
  return named && (lines.length > 1 || entities.length > 0) ? card(block, lines, false) : null;
}

function recordsAmong(group: Block[]): Block[] {
  const actions = new Map<string, number>();
  const labelsOf = (block: Block): string[] =>
    (block.asRow?.parts ?? []).flatMap((part) => (isEntity(part) && isControl(part) ? [part.label] : []));
  const labels = group.map(labelsOf);
  for (const own of labels) for (const label of new Set(own)) actions.set(label, (actions.get(label) ?? 0) + 1);
  return group.filter((block, i) => {
    const shares = labels[i]?.some((label) => (actions.get(label) ?? 0) > 1) ?? false;
    const prose =
      block.lines.length === 1 &&
      (block.asRow?.parts ?? []).every((part) => !isEntity(part) || /^(link|img)$/.test(part.tag));
    // A sentence with a link in it is text, even in a list.
    if (prose) return shares && textOf(block.lines[0] as Line).length < 120;
    if (shares || block.shape === "item") return true;
    return group.length >= MIN_REPEATS && !block.lines.some((line) => line.level === 2);
  });
}
