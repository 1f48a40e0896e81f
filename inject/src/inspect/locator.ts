// How to find an element on a later visit, when classes and wrappers may have changed.

import { allEntities } from "../model/lookup";
import type { Model } from "../model/model";
import { qualifiedId } from "../model/naming";
import type { Entity } from "../model/parts";
import { isRecord } from "../model/subject";
import { anchorsOf, cssSelector } from "../page/selector";
import { rootOf } from "../page/tree";
import type { Locator } from "../protocol";
import { isSecretField, withoutSecrets } from "../read/secrets";
import { roleLocatorOf } from "./role-locator";

const MAX_LABEL = 200;
// Frameworks number the ids that they make, and the same number is another element next time.
const GENERATED = /\d|\\/;

export function locatorOf(entity: Entity, model: Model): Locator {
  return { ...lastingEid(entity, model), byRole: roleLocatorOf(entity, model) };
}

function lastingEid(entity: Entity, model: Model): Omit<Locator, "byRole"> {
  const { element, label, line } = entity;
  const secret = entity.tag === "inp" && isSecretField(element);
  const quotable = label !== "" && label.length < MAX_LABEL && !label.includes("||") && withoutSecrets(label) === label;
  if (!line) return { fallbacks: [quotable ? `text="${label}"` : `css=${cssSelector(element)}`], secret };
  // Only the id names a record. With its row gone, a label would match the next row's control.
  if (isRecord(line)) return { id: qualifiedId(entity), fallbacks: [], secret };
  const fallbacks: string[] = [];
  const alone = !allEntities(model).some(
    (other) => other !== entity && other.role === entity.role && other.label === label,
  );
  if (quotable && alone && entity.role) fallbacks.push(`role=${entity.role}:"${label}"`);
  const own = (css: string): boolean => !GENERATED.test(css) && rootOf(element).querySelectorAll(css).length === 1;
  const anchor = alone && anchorsOf(element).find(own);
  return { id: entity.id, fallbacks: anchor ? [...fallbacks, `css=${anchor}`] : fallbacks, secret };
}
