// Everything about one element.

import { ownItem } from "../model/items";
import { linesWithin, section } from "../model/lookup";
import type { Model } from "../model/model";
import type { Entity } from "../model/parts";
import { boxOf } from "../model/viewport";
import { cssSelector } from "../page/selector";
import { shorten } from "../page/text";
import { attribute, inputType } from "../page/tree";
import type { Details } from "../protocol";
import { isSecretField, isSecretName, MASK } from "../read/secrets";

const MAX_ATTRIBUTES = 40;
const MAX_ATTRIBUTE = 300;

export function detailsOf(entity: Entity, model: Model): Details {
  const { element } = entity;
  const { x, y, width, height } = boxOf(element);
  const lines = entity.tag === "h" && entity.line ? section(model, entity.line) : linesWithin(model, element);
  return {
    item: ownItem(entity),
    element: element.localName,
    role: entity.role,
    box: { x, y, width, height },
    selector: cssSelector(element),
    attributes: [...element.attributes]
      .slice(0, MAX_ATTRIBUTES)
      .flatMap(({ name }) => [name, shorten(shownAttribute(element, name), MAX_ATTRIBUTE)]),
    keys: lines.map((line) => line.key),
  };
}

/** An attribute's value, masked where it holds a secret. */
export function shownAttribute(element: Element, name: string): string {
  const value = attribute(element, name);
  if (!value) return value;
  const ofField = name === "value" && inputType(element) !== "" && isSecretField(element);
  const ofMeta = name === "content" && isSecretName(attribute(element, "name"));
  return ofField || ofMeta || (name.startsWith("data-") && isSecretName(name)) ? MASK : value;
}
