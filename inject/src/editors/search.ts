// Decides when the server must look for the objects behind a document's editors. Each is looked for once.

import { allEntities } from "../model/lookup";
import type { Model } from "../model/model";
import { isCodeEditor, isLinked, isTerminal } from "../page/code-editors";

export class EditorSearch {
  private readonly nearTried = new WeakSet<Element>();
  private readonly deepTried = new WeakSet<Element>();

  constructor(private readonly model: Model) {}

  /** Whether there is an editor whose own element, or a global, has not been asked for it yet. */
  isNearDue(): boolean {
    const fresh = this.unlinked().filter((editor) => !isTerminal(editor) && !this.nearTried.has(editor));
    for (const editor of fresh) this.nearTried.add(editor);
    return fresh.length > 0;
  }

  /** A search through listeners is slow, so it waits until a text is needed. A terminal's always is. */
  nextDeep(needed: boolean): Element | undefined {
    const next = this.unlinked().find((editor) => (needed || isTerminal(editor)) && !this.deepTried.has(editor));
    if (next) this.deepTried.add(next);
    return next;
  }

  private unlinked(): Element[] {
    const fields = allEntities(this.model).flatMap(({ tag, element }) => (tag === "inp" ? [element] : []));
    return fields.filter((editor) => isCodeEditor(editor) && !isLinked(editor));
  }
}
