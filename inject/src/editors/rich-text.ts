// The text of a rich editor as one string, and the way from an offset in it back to the page.

import { isElement, TEXT_NODE } from "../page/tree";

/** Stands for a picture or a rule, so that no edit reaches across one and removes it unseen. */
const OBJECT = "\ufffc";
// Editors put these where a caret must be able to stand.
const FILLERS = /[\u200b\ufeff\u2060]/;

interface Run {
  node: Node;
  /** Where it starts in the node, and in the whole text. */
  offset: number;
  start: number;
  end: number;
}

export class RichText {
  text = "";
  private readonly runs: Run[] = [];
  private last = "\n";

  constructor(host: Element) {
    this.read(host);
  }

  /** Nothing is returned if an end of the range lies in a part that cannot be edited. */
  rangeOf(from: number, to: number): Range | undefined {
    const before = (offset: number): Run | undefined => this.runs.findLast(({ start }) => start < offset);
    const after = (offset: number): Run | undefined => this.runs.find(({ end }) => end > offset);
    const [startsRun, endsRun] = [(after(from)?.start ?? Infinity) <= from, (before(to)?.end ?? -1) >= to];
    const last = endsRun ? before(to) : (after(to) ?? before(to));
    const first = from === to ? last : startsRun ? after(from) : (before(from) ?? after(from));
    if (!first || !last) return undefined;
    const within = (run: Run, offset: number): number =>
      run.offset + Math.min(Math.max(offset, run.start), run.end) - run.start;
    const range = new Range();
    range.setStart(first.node, within(first, from));
    range.setEnd(last.node, within(last, to));
    return [first, last].every(({ node }) => node.parentElement?.isContentEditable) ? range : undefined;
  }

  private read(element: Element): void {
    const { display, whiteSpaceCollapse } = getComputedStyle(element);
    if (display === "none") return;
    const isBlock = !/^(inline|contents|ruby)/.test(display);
    if (isBlock) this.endLine();
    if (element.localName === "br") this.add("\n");
    else if (element.matches("img[src],hr,video,iframe,canvas,svg")) this.add(OBJECT);
    else {
      for (const child of element.childNodes) {
        if (isElement(child)) this.read(child);
        else if (child.nodeType === TEXT_NODE) this.readText(child, whiteSpaceCollapse === "collapse");
      }
    }
    if (isBlock) this.endLine();
  }

  private readText(node: Node, collapses: boolean): void {
    const value = node.nodeValue ?? "";
    // The spaces that indent the source are not drawn.
    if (collapses && this.last === "\n" && !/[^ \n\t]/.test(value)) return;
    let offset = 0;
    for (const piece of value.split(FILLERS)) {
      if (piece) this.runs.push({ node, offset, start: this.text.length, end: this.text.length + piece.length });
      this.add(collapses ? piece.replace(/[\n\t]/g, " ") : piece);
      offset += piece.length + 1;
    }
  }

  private endLine(): void {
    if (this.last !== "\n") this.add("\n");
  }

  private add(text: string): void {
    this.text += text;
    this.last = text.at(-1) ?? this.last;
  }
}
