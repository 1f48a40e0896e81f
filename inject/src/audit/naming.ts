// What a screen reader cannot announce: WCAG 1.1.1, 1.3.1 and 4.1.2.

import { shorten, squeeze } from "../page/text";
import { attribute } from "../page/tree";
import { isFieldRole } from "../read/entities";
import { labelsOf } from "../read/labels";
import { accessibleName } from "../read/names";
import { controlTag, headingLevel } from "../read/roles";
import type { Fault, Surveyed } from "./survey";

function fileOf(element: Element): string {
  const address = attribute(element, "src");
  return address.startsWith("data:") ? "" : shorten(address.split(/[?#]/, 1)[0]?.split("/").at(-1) ?? "", 60);
}

export function* namingFaults(all: Surveyed[]): Generator<Fault> {
  let level = 0;
  for (const { element, role, announced } of all) {
    const isFrame = element.matches("iframe:not([tabindex='-1']),frame");
    const needsName = controlTag(element, role) ? !/^(video|audio)$/.test(role) : /^(img|heading)$/.test(role);
    if (!announced || !(needsName || isFrame)) continue;
    const name = accessibleName(element, role);
    if (role === "heading") {
      const own = headingLevel(element);
      if (!name) yield { rule: "empty-heading", element };
      if (level > 0 && own > level + 1) yield { rule: "heading-order", element, text: `h${own} after h${level}` };
      level = own;
    } else if (role === "img") {
      if (!name && element.getAttribute("alt") !== "") yield { rule: "alt", element, text: fileOf(element) };
    } else if (!name) {
      yield { rule: isFieldRole(element, role) ? "label" : "name", element };
    } else if (isFieldRole(element, role) && isOnlyHinted(element, name)) {
      yield { rule: "placeholder", element };
    }
  }
}

function isOnlyHinted(field: Element, name: string): boolean {
  const isLabelled = labelsOf(field).length > 0 || field.matches("[aria-label],[aria-labelledby],[title]");
  return !isLabelled && name === squeeze(attribute(field, "placeholder"));
}

export function* brokenImages(all: Surveyed[]): Generator<Fault> {
  for (const { element } of all) {
    if (!(element instanceof HTMLImageElement) || !element.complete || element.naturalWidth > 0) continue;
    if (element.currentSrc || element.hasAttribute("src"))
      yield { rule: "broken-image", element, text: fileOf(element) };
  }
}
