// The code editors whose own interface is known. They draw only the lines in view, so nothing else has their text.

import type { CodeEditor, Position } from "../../editors/messages";

interface MirrorView {
  state: { readOnly: boolean; doc: { lines: number; line(number: number): { from: number } } };
  contentDOM: HTMLElement;
  dispatch(transaction: object): void;
}

interface OldMirror {
  lineCount(): number;
  getValue(separator: string): string;
  isReadOnly(): boolean;
  replaceRange(text: string, from: object, to: object, origin: string): void;
  setCursor(position: object): void;
}

interface Ace {
  session: { doc: { getAllLines(): string[] }; getLength(): number; replace(range: object, text: string): void };
  renderer: { scrollCursorIntoView(): void };
  getReadOnly(): boolean;
  navigateTo(row: number, column: number): void;
}

export interface Monaco {
  getDomNode(): Element | null;
  getModel(): { getLineCount(): number; getLinesContent(): string[] };
  getRawOptions(): { readOnly?: boolean };
  executeEdits(source: string, edits: object[]): void;
  pushUndoStop(): void;
  setPosition(position: object): void;
  revealPosition(position: object, scrollType: number): void;
}

type MirrorNode = { view?: MirrorView; root?: MirrorNode; rootView?: MirrorNode };
type Marked = Element & { cmTile?: MirrorNode; cmView?: MirrorNode; CodeMirror?: OldMirror; env?: { editor?: Ace } };

/** The editor that an element, or a global of its library, leads to. */
export function editorAt(element: Marked): CodeEditor | undefined {
  const node = element.cmTile ?? element.cmView;
  const view = (node?.root ?? node?.rootView ?? node)?.view;
  if (view) return codeMirror(view);
  if (element.CodeMirror) return oldCodeMirror(element.CodeMirror);
  if (element.env?.editor) return ace(element.env.editor);
  const library = (window as { monaco?: { editor?: { getEditors?: () => Monaco[] } } }).monaco;
  const instance = library?.editor?.getEditors?.().find((editor) => editor.getDomNode() === element);
  return instance && monaco(instance);
}

function endOf([line, column]: Position, inserted: string): Position {
  const lines = inserted.split("\n");
  return lines.length === 1 ? [line, column + inserted.length] : [line + lines.length - 1, lines.at(-1)?.length ?? 0];
}

function codeMirror(view: MirrorView): CodeEditor {
  const offset = ([line, column]: Position): number => view.state.doc.line(line + 1).from + column;
  return {
    lineCount: () => view.state.doc.lines,
    text: () => view.state.doc.toString(),
    isReadOnly: () => view.state.readOnly || view.contentDOM.getAttribute("contenteditable") === "false",
    replace: (from, to, insert) =>
      view.dispatch({
        changes: { from: offset(from), to: offset(to), insert },
        selection: { anchor: offset(from) + insert.length },
        scrollIntoView: true,
        userEvent: "input",
      }),
  };
}

function oldCodeMirror(editor: OldMirror): CodeEditor {
  const place = ([line, ch]: Position): object => ({ line, ch });
  return {
    lineCount: () => editor.lineCount(),
    text: () => editor.getValue("\n"),
    isReadOnly: () => editor.isReadOnly(),
    replace(from, to, text): void {
      editor.replaceRange(text, place(from), place(to), "input");
      editor.setCursor(place(endOf(from, text)));
    },
  };
}

function ace(editor: Ace): CodeEditor {
  const place = ([row, column]: Position): object => ({ row, column });
  return {
    lineCount: () => editor.session.getLength(),
    text: () => editor.session.doc.getAllLines().join("\n"),
    isReadOnly: () => editor.getReadOnly(),
    replace(from, to, text): void {
      editor.session.replace({ start: place(from), end: place(to) }, text);
      editor.navigateTo(...endOf(from, text));
      editor.renderer.scrollCursorIntoView();
    },
  };
}

export function monaco(editor: Monaco): CodeEditor {
  const AT_ONCE = 1;
  return {
    lineCount: () => editor.getModel().getLineCount(),
    text: () => editor.getModel().getLinesContent().join("\n"),
    isReadOnly: () => editor.getRawOptions().readOnly === true,
    replace(from, to, text): void {
      const start = { startLineNumber: from[0] + 1, startColumn: from[1] + 1 };
      const range = { ...start, endLineNumber: to[0] + 1, endColumn: to[1] + 1 };
      editor.pushUndoStop();
      editor.executeEdits("keyboard", [{ range, text }]);
      editor.pushUndoStop();
      const [line, column] = endOf(from, text);
      const caret = { lineNumber: line + 1, column: column + 1 };
      editor.setPosition(caret);
      editor.revealPosition(caret, AT_ONCE);
    },
  };
}
