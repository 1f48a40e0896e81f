// The grids, lists, editors and terminals of which only a part is drawn.

import { thingItem } from "../model/items";
import { allThings } from "../model/lookup";
import type { Model } from "../model/model";
import { attributeOf } from "../model/parts";
import { contains } from "../page/tree";
import type { Item } from "../protocol";

/** Those inside some elements, or in the whole document. */
export function windowsIn(model: Model, within: Element[] | undefined): Item[] {
  const isInside = (element: Element): boolean => within?.some((outer) => contains(outer, element)) ?? true;
  const windows = allThings(model).filter((thing) => attributeOf(thing, "partial") && isInside(thing.element));
  return windows.map((thing) => ({ ...thingItem(thing), attrs: undefined }));
}
