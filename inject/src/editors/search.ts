// Decides when the server must look for the objects behind a document's editors. Each is looked for once.

import { allThings } from "../model/lookup";
import type { Model } from "../model/model";
import { isCodeEditor, isLinked, isTerminal } from "../page/code-editors";

export class EditorSearch {
  private readonly nearTried = new WeakSet<Element>();
  private readonly heapTried = new WeakSet<Element>();

  constructor(private readonly model: Model) {}

  /** A search of the heap is slow, so it waits until a text is needed. A terminal's always is. */
  next(needed: boolean): string {
    const editors = allThings(this.model).flatMap(({ tag, element }) => (tag === "inp" ? [element] : []));
    const unlinked = editors.filter((editor) => isCodeEditor(editor) && !isLinked(editor));
    const isNew = (editor: Element): boolean => !isTerminal(editor) && !this.nearTried.has(editor);
    const isDue = (editor: Element): boolean => (needed || isTerminal(editor)) && !this.heapTried.has(editor);
    const place = unlinked.some(isNew) ? "near" : unlinked.some(isDue) ? "heap" : "";
    if (place) for (const editor of unlinked) (place === "near" ? this.nearTried : this.heapTried).add(editor);
    return place;
  }
}
