// The texts of a page, each with the element that sets its colour.

import type { Model } from "../model/model";
import { textLookOf } from "../page/layout";
import { flatChildren, TEXT_NODE } from "../page/tree";

export const MAX_TEXTS = 20_000;

/** The elements that show text of their own, with that text. */
export function* textsOf(model: Model): Generator<[Element, string]> {
  const pending: Element[] = document.body ? [document.body] : [];
  for (let element = pending.pop(), count = 0; element && count < MAX_TEXTS; element = pending.pop()) {
    if (getComputedStyle(element).display === "none" || model.blockOf(element)?.context.clipper) continue;
    const children = flatChildren(element);
    const isField = element.matches(
      "input:not([type=checkbox],[type=radio],[type=range],[type=color],[type=password]),select",
    );
    const own = isField
      ? "value"
      : children.map((child) => (child.nodeType === TEXT_NODE ? child.nodeValue : "")).join("");
    const filled = !isField || (element as HTMLInputElement).value !== "";
    if (
      own.trim() &&
      filled &&
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      textLookOf(element).legible
    ) {
      count++;
      yield [element, isField ? "" : own];
    }
    if (!isField) for (const child of children.reverse()) if (child instanceof HTMLElement) pending.push(child);
  }
}
