// Names an element both ways: by an id for the agent's next call, and by its tag and classes for the source.

import type { Targets } from "../act/targets";
import { shorten } from "../page/text";
import { attribute } from "../page/tree";
import type { Culprit } from "../protocol";

const MAX_CLASSES = 2;

function sketchOf(element: Element): string {
  const id = attribute(element, "id");
  const marks = id ? [`#${id}`] : [...element.classList].slice(0, MAX_CLASSES).map((name) => `.${name}`);
  return shorten(element.localName + marks.join(""), 60);
}

export function culpritOf(element: Element, targets: Targets): Culprit {
  return { id: targets.idFor(element), element: sketchOf(element) };
}
