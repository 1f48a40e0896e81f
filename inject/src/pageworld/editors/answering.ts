// Answers the extractor's questions about editors and terminals. Its listener is all that stays in the page.

import { ANSWER, QUESTION, type Questions } from "../../editors/messages";
import { editorAt, type Monaco, monaco } from "./code";
import { type Listeners, objectsBehind } from "./owners";
import { type Xterm, xterm } from "./xterm";

/** With no listeners given, it answers for the editors that their elements lead to. */
export function answerForEditors(listeners: Listeners | null, editor: Element | undefined): boolean {
  const found = listeners && findAmong(objectsBehind(listeners), editor);
  const answererOf = found ? (element: Element) => (element === editor ? found : undefined) : editorAt;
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

function findAmong(objects: Iterable<object>, editor: Element | undefined): Partial<Questions> | undefined {
  const has = (object: object, ...names: string[]): boolean => names.every((name) => name in object);
  for (const object of objects) {
    try {
      if (has(object, "executeEdits", "getDomNode") && (object as Monaco).getDomNode() === editor) {
        return monaco(object as Monaco);
      }
      if (has(object, "buffers", "registerMarker") && (object as Xterm).element === editor)
        return xterm(object as Xterm);
    } catch {
      // It is half built, or a window of another origin.
    }
  }
  return undefined;
}
