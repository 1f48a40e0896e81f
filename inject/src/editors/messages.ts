// What the extractor asks of an editor's or a terminal's own object, which only the page's world can reach.
// A question is a DOM event on the element, so its answer comes at once. Both travel as JSON.

export const QUESTION = "agentweb-editor";
export const ANSWER = "agentweb-editor.";

/** A line and a column, both from 0. */
export type Position = [number, number];

export interface CodeEditor {
  lineCount(): number;
  /** With \n between its lines. */
  text(): string;
  isReadOnly(): boolean;
  /** Makes one step that can be undone, and leaves the caret after it and in view. */
  replace(from: Position, to: Position, text: string): void;
}

/** Rows are numbered from the first that the terminal ever had, so a number stays with its row. */
export interface Screen {
  /** The oldest row that is still kept, the top one of those that programs can change, and the top one in view. */
  oldest: number;
  top: number;
  viewTop: number;
  height: number;
  cursorRow: number;
  /** What stands before the cursor in its row. */
  lead: string;
  /** A program such as an editor has taken the whole screen. */
  taken: boolean;
}

export interface Row {
  text: string;
  /** It goes on from the row before, which was full. */
  wraps: boolean;
}

export interface Terminal {
  screen(): Screen;
  rows(from: number, to: number): Row[];
}

export type Questions = CodeEditor & Terminal;
