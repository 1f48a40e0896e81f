// From elements to the entities and lines of the model.

import { contains, flatParent } from "../page/tree";
import type { Model } from "./model";
import { type Block, type Entity, entitiesOf, isBlock, type Line } from "./parts";
import { elementOf } from "./viewport";

export function allEntities(model: Model): Entity[] {
  return model.lines.flatMap(entitiesOf);
}

function isListed(entity: Entity | undefined): entity is Entity {
  return entity?.claim?.entity === entity && entity !== undefined;
}

/** The entity that stands for exactly this element. */
export function entityOf(model: Model, element: Element): Entity | undefined {
  const owner = model.ownerOf(element);
  if (!owner) return undefined;
  if (owner.element === element) {
    const own = [owner.asRow?.head, owner.lines[0]?.head].find((head) => head?.element === element && isListed(head));
    if (own) return own;
  }
  for (const entry of owner.content) {
    const found = isBlock(entry) ? undefined : entitiesOf(entry).find((entity) => entity.element === element);
    if (isListed(found)) return found;
  }
  return undefined;
}

/** The entity that stands for this element or for the nearest one around it. */
export function entityAround(model: Model, start: Element, levels = 8): Entity | undefined {
  let element: Element | null = start;
  for (let up = 0; element && up < levels && element !== document.body; up++, element = flatParent(element)) {
    const entity = entityOf(model, element);
    if (entity) return entity;
  }
  return undefined;
}

/** The listed lines that show an element's content. */
export function linesWithin(model: Model, element: Element): Line[] {
  const listed = (line: Line | null | undefined): line is Line => !!line && model.lines[line.index] === line;
  for (let block: Block | null | undefined = model.ownerOf(element); block; block = block.parent) {
    const lines = listed(block.asRow) ? [block.asRow] : block.lines.filter(listed);
    if (lines.length === 0) {
      if (block.lines.length === 0) return [];
      continue;
    }
    if (block.element === element || lines.length === 1) return lines;
    const inside = lines.filter((line) => contains(element, elementOf(line)));
    return inside.length > 0
      ? inside
      : lines.filter((line) => entitiesOf(line).some((entity) => contains(element, entity.element)));
  }
  return [];
}

/** A heading's line and those that follow, up to the next heading of its rank. */
export function section(model: Model, heading: Line): Line[] {
  const ends = (line: Line, index: number): boolean =>
    index > heading.index && line.head?.tag === "h" && (line.level ?? 0) <= (heading.level ?? 0);
  const end = model.lines.findIndex(ends);
  return model.lines.slice(heading.index, end < 0 ? undefined : end);
}

/** The elements that make up an entity. A heading stands for its section. */
export function extentOf(entity: Entity, model: Model): Element[] {
  if (entity.tag !== "h" || !entity.line) return [entity.element];
  const lines = section(model, entity.line);
  const [next, last] = [model.lines[entity.line.index + lines.length], lines.at(-1) as Line];
  let first = entity.element;
  for (let outer = flatParent(first); outer && !contains(outer, elementOf(last)); outer = flatParent(outer))
    first = outer;
  const extent = [first];
  for (let sibling = first.nextElementSibling; sibling; sibling = sibling.nextElementSibling) {
    if (next && contains(sibling, elementOf(next))) break;
    extent.push(sibling);
  }
  return extent;
}
