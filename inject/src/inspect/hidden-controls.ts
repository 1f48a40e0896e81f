// Where the page keeps a control that does not show yet, as in a closed menu or among a row's actions on hover.

import { entityOf, linesWithin } from "../model/lookup";
import type { Model } from "../model/model";
import { type Entity, entitiesOf, isControl } from "../model/parts";
import { isRecord } from "../model/subject";
import { squeeze } from "../page/text";
import { attribute, flatParent } from "../page/tree";
import { CONTROL_SELECTOR } from "../read/roles";

const MAX_PLACES = 3;
const MAX_MATCHES = 50;
const MAX_LABEL = 100;
const MAX_LEVELS = 12;
// A box with more lines than this is a part of the page, and tells nothing of what opens the control.
const MAX_LINES = 3;

/** The ids of the rows or controls at which a hidden control has a text in its label. */
export function placesOfHidden(model: Model, text: string): string[] {
  const wanted = squeeze(text).toLowerCase();
  const hasText = (control: Element): boolean =>
    [squeeze(control.textContent ?? ""), attribute(control, "aria-label"), attribute(control, "title")].some(
      (label) => label.length <= MAX_LABEL && label.toLowerCase().includes(wanted),
    );
  const hidden = model
    .query(CONTROL_SELECTOR)
    .filter((control) => hasText(control) && !entityOf(model, control))
    .slice(0, MAX_MATCHES);
  return [...new Set(hidden.flatMap((control) => openerOf(control, model)?.id ?? []))].slice(0, MAX_PLACES);
}

function openerOf(control: Element, model: Model): Entity | undefined {
  let box = flatParent(control);
  for (let up = 0; box && box !== document.body && up < MAX_LEVELS; up++, box = flatParent(box)) {
    const row = entityOf(model, box);
    if (row?.line && row.line.head === row && isRecord(row.line)) return row;
    const lines = linesWithin(model, box);
    if (lines.length > MAX_LINES) return undefined;
    const [first] = lines;
    if (first && isRecord(first)) return first.head;
    const precedes = ({ element }: Entity): boolean =>
      (element.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
    const opener = lines.flatMap(entitiesOf).filter(isControl).findLast(precedes);
    if (opener) return opener;
  }
  return undefined;
}
