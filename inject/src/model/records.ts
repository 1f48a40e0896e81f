// Which children of a block are the records of a list.

import { hasWords } from "../page/text";
import { kindOf, listening } from "../page/tree";
import { CARD, card, fits } from "./cards";
import { type Block, entitiesOf, isBlock, isControl, isEntity, isField, type Line, textOf } from "./parts";
import { areCellsOf, haveSameColumns, stripIn } from "./strips";

const MIN_REPEATS = 3;
const NEVER_RECORDS = /^(p|pre|blockquote|main|nav|header|footer|aside|form|fieldset|body|td|th|tr|tbody|ul|ol|dd|dt)$/;

/** Whether a block listens for clicks on behalf of a list of like children. */
export function isDelegate(block: Block): boolean {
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
export function findRecords(parent: Block): Set<Block> | undefined {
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
  if (!groups) return undefined;
  const listed = [...groups.values()].filter((group) => delegate || !areCellsOf(parent, group));
  const records = new Set(listed.flatMap((group) => (delegate ? group : recordsAmong(group))));
  addRowsThatLineUp(parent, records);
  return records;
}

/** A row that is selected or being edited may have another class, and a lone row has only its header to be like. */
function addRowsThatLineUp({ content }: Block, records: Set<Block>): void {
  content.forEach((child, i) => {
    if (!isBlock(child) || !child.asRow || records.has(child)) return;
    const [before, after] = [content[i - 1], content[i + 1]].map((other) =>
      other && isBlock(other) ? other : undefined,
    );
    const above = before && haveSameColumns(child, before);
    if (!above && !(after && records.has(after) && haveSameColumns(child, after))) return;
    records.add(child);
    // The wrappers of a lone row are those of its whole list.
    const strip = stripIn(child);
    if (above && !records.has(before) && child.asRow.block !== strip)
      child.asRow = strip.asRow = card(strip, child.lines, false);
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
