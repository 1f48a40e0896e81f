// Answers the extractor's questions about editors and terminals. Its listener is all that stays in the page.

import { ANSWER, QUESTION, type Questions } from "../../editors/messages";
import { editorAt, type Monaco, monaco } from "./code";
import { type Xterm, xterm } from "./xterm";

/** With no objects given, it answers for the editors that their elements lead to. */
export function answerForEditors(heap: object[] | null): boolean {
  const found = heap ? findIn(heap) : undefined;
  const answererOf = found ? (element: Element) => found.get(element) : editorAt;
  window.addEventListener(QUESTION, (event) => answer(event as CustomEvent<string>, answererOf), true);
  return true;
}

function answer(event: CustomEvent<string>, answererOf: (element: Element) => Partial<Questions> | undefined): void {
  try {
    const element = event.composedPath()[0] as Element;
    const [name, ...args] = JSON.parse(event.detail) as [keyof Questions, ...unknown[]];
    const method = answererOf(element)?.[name] as ((...args: unknown[]) => unknown) | undefined;
    if (!method) return;
    // A later search has a listener too, and an edit must be made once.
    event.stopImmediatePropagation();
    element.dispatchEvent(new CustomEvent(ANSWER, { detail: JSON.stringify(method(...args) ?? null) }));
  } catch {
    // An editor that is half built or destroyed gives no answer.
  }
}

function findIn(heap: object[]): WeakMap<Element, Partial<Questions>> {
  const found = new WeakMap<Element, Partial<Questions>>();
  for (const object of heap) {
    try {
      if ("executeEdits" in object && "getDomNode" in object) {
        const element = (object as Monaco).getDomNode();
        if (element) found.set(element, monaco(object as Monaco));
      } else if ("buffers" in object && "registerMarker" in object) {
        const { element } = object as unknown as Xterm;
        if (element) found.set(element, xterm(object as unknown as Xterm));
      }
    } catch {
      // It is a prototype, or a window of another origin.
    }
  }
  return found;
}
