// CSS selectors for elements.

import { attribute, isShadowRoot, rootOf } from "./tree";

const MAX_STEPS = 60;

/** A selector that matches only this element within its document or shadow root. */
export function cssSelector(element: Element): string {
  const root = rootOf(element);
  const isUnique = (selector: string): boolean => root.querySelectorAll(selector).length === 1;
  const steps: string[] = [];
  for (let step: Element | null = element; step && steps.length < MAX_STEPS; step = step.parentElement) {
    const own = anchorsOf(step).find(isUnique);
    steps.unshift(own ?? positionOf(step));
    if (own || (step.parentNode && isShadowRoot(step.parentNode))) break;
  }
  return steps.join(" > ");
}

export function anchorsOf(element: Element): string[] {
  const named = ["data-testid", "name"].filter((name) => element.hasAttribute(name));
  return [
    ...(attribute(element, "id") ? [`#${CSS.escape(attribute(element, "id"))}`] : []),
    ...named.map((name) => `${element.localName}[${name}=${CSS.escape(attribute(element, name)) || '""'}]`),
  ];
}

function positionOf(element: Element): string {
  const like = [...(element.parentNode?.children ?? [])].filter((sibling) => sibling.localName === element.localName);
  const name = CSS.escape(element.localName);
  return like.length > 1 ? `${name}:nth-of-type(${like.indexOf(element) + 1})` : name;
}
