// The text=, role= and css= selectors.

import { lineItem, ownItem } from "../model/items";
import { findLayers } from "../model/layers";
import { allEntities } from "../model/lookup";
import type { Model } from "../model/model";
import { type Entity, isControl, type Line, textOf } from "../model/parts";
import { isRecord } from "../model/subject";
import { squeeze } from "../page/text";
import type { Item, Matches, Selector } from "../protocol";
import { Refused } from "./refusal";
import type { Targets } from "./targets";

const MAX_LISTED = 10;
const ROLE_ALIASES = new Map(Object.entries({ image: "img", input: "textbox", select: "combobox", field: "textbox" }));

type Tier = () => (() => Item)[];

export function select(selector: Selector, model: Model, targets: Targets): Matches {
  const tiers = selector.engine === "css" ? byCss(selector.value, model, targets) : byLabel(selector, model, targets);
  for (const [rank, tier] of tiers.entries()) {
    const found = tier();
    if (found.length > 0) return { items: found.slice(0, MAX_LISTED).map((item) => item()), total: found.length, rank };
  }
  return { items: [], total: 0, rank: tiers.length };
}

function byCss(css: string, model: Model, targets: Targets): Tier[] {
  let elements: Element[];
  try {
    elements = model.query(css);
  } catch {
    throw new Refused("invalid_argument", `${JSON.stringify(css)} is not a valid CSS selector.`);
  }
  const items = (among: Element[]): (() => Item)[] => among.map((element) => () => targets.itemFor(element));
  return [() => items(elements.filter((element) => element.checkVisibility())), () => items(elements)];
}

/** A whole label beats part of one, a control beats text, and an open modal beats what is behind it. */
function byLabel(selector: Selector, model: Model, targets: Targets): Tier[] {
  const wanted = squeeze(selector.value).toLowerCase();
  const role = ROLE_ALIASES.get(selector.role ?? "") ?? selector.role;
  const entities = allEntities(model).filter((entity) => (role ? hasRole(entity, role) : isControl(entity)));
  const lines = role ? [] : model.lines.filter((line) => line.parts.length > 0 || line.head?.tag === "img");
  const labelOf = (entity: Entity): string => entity.label || (entity.line?.head === entity ? textOf(entity.line) : "");
  const { modal, front } = findLayers(model);
  const onTop = new Set([...modal, ...front]);
  const tiers = (reachable: (line: Line | undefined) => boolean): Tier[] =>
    [
      (text: string): boolean => text.toLowerCase() === wanted,
      (text: string): boolean => !selector.whole && text.toLowerCase().includes(wanted),
    ].flatMap((matches): Tier[] => [
      () =>
        withoutWrapper(entities.filter((entity) => reachable(entity.line) && matches(labelOf(entity)))).map(
          (entity) => () => ownItem(entity),
        ),
      () =>
        lines
          .filter((line) => reachable(line) && (matches(textOf(line)) || (isRecord(line) && line.atoms.some(matches))))
          .map((line) => () => ({ ...lineItem(line), id: targets.idForLine(line) })),
    ]);
  const everywhere = tiers(() => true);
  return modal.length > 0 ? [...tiers((line) => !!line && onTop.has(line)), ...everywhere] : everywhere;
}

/** A tab or a menu's item and the link inside it are one thing to a person. */
function withoutWrapper(found: Entity[]): Entity[] {
  const [outer, inner] = found;
  const isPair = found.length === 2 && outer?.label === inner?.label && outer?.tag === "elt" && inner?.tag === "link";
  return isPair && outer.element.contains(inner.element) ? [inner] : found;
}

function hasRole(entity: Entity, role: string): boolean {
  return (
    entity.role === role ||
    (role === "textbox" && entity.tag === "inp") ||
    (role === "checkbox" && entity.tag === "chk")
  );
}
