// The options of a native select, as its open list shows them.

import { attribute } from "../page/tree";
import { optionText } from "./names";

export function isOffered(option: Element): boolean {
  const isHidden = (part: Element | null): boolean =>
    !!part && (part.hasAttribute("hidden") || /display:\s*none/.test(attribute(part, "style")));
  return !isHidden(option) && !isHidden(option.closest("optgroup"));
}

/** An option that reads like one of another group is given as the path that `select` takes. */
export function optionNames(list: Element, options: Element[]): string[] {
  const grouped = [...list.querySelectorAll("optgroup option")].filter(isOffered);
  const alike = Map.groupBy(grouped, optionText);
  return options.map((option) => {
    const [text, group] = [optionText(option), option.closest("optgroup")];
    const hasNamesake = alike.get(text)?.some((other) => other.closest("optgroup") !== group);
    return group && hasNamesake ? `${attribute(group, "label")} > ${text}` : text;
  });
}
