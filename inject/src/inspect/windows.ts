// The grids, lists, editors and terminals of which only a part is drawn.

import { entityItem } from "../model/items";
import { allEntities } from "../model/lookup";
import type { Model } from "../model/model";
import { attributeOf } from "../model/parts";
import { contains } from "../page/tree";
import type { Item } from "../protocol";

/** Those inside some elements, or in the whole document. */
export function windowsIn(model: Model, within: Element[] | undefined): Item[] {
  const isInside = (element: Element): boolean => within?.some((outer) => contains(outer, element)) ?? true;
  const windows = allEntities(model).filter((entity) => attributeOf(entity, "partial") && isInside(entity.element));
  return windows.map((entity) => ({ ...entityItem(entity), attrs: undefined }));
}
