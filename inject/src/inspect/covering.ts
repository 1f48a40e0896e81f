// Where secrets are drawn, for a picture to cover them. The server searches the text, since only it knows them all.

import { fieldValue } from "../page/layout";
import { flatChildren, isElement, TEXT_NODE } from "../page/tree";
import type { Box, Span } from "../protocol";
import { shownValue } from "../read/secrets";

const NOT_DRAWN = /^(head|script|style|noscript|template)$/;
// A secret may be split among these, as by a syntax highlighter.
const WITHIN_A_LINE = /^(a|abbr|b|bdi|code|em|font|i|kbd|mark|s|samp|slot|small|span|strong|tspan|u|var|wbr)$/;

/** A text node or a field, and where its text lies in the whole. */
interface Piece extends Span {
  node: Node;
}

export class Covering {
  private pieces: Piece[] = [];
  private secretFields: Element[] = [];

  /** All text that a picture of the document could show. */
  text(): string {
    this.pieces = [];
    this.secretFields = [];
    let whole = "";
    const add = (node: Node, text: string): void => {
      this.pieces.push({ node, start: whole.length, end: whole.length + text.length });
      whole += text;
    };
    const waiting: (Node | "\n")[] = document.documentElement ? [document.documentElement] : [];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node === "\n") whole += node;
      else if (node.nodeType === TEXT_NODE) add(node, node.nodeValue ?? "");
      else if (isElement(node) && /^(input|textarea|select)$/.test(node.localName)) {
        add(node, `\n${this.textOfField(node)}\n`);
      } else if (isElement(node) && !NOT_DRAWN.test(node.localName)) {
        const edge = WITHIN_A_LINE.test(node.localName) ? [] : ["\n" as const];
        for (const next of [...edge, ...flatChildren(node).reverse(), ...edge]) waiting.push(next);
      }
    }
    return whole;
  }

  /** The boxes of secret fields, and of some parts of the last text, which are in order. */
  boxes(spans: Span[]): Box[] {
    const rectangles = this.secretFields.flatMap((field) => drawnRectangles(field));
    let first = 0;
    for (const span of spans) {
      while ((this.pieces[first]?.end ?? Infinity) <= span.start) first++;
      for (let i = first, piece = this.pieces[i]; piece && piece.start < span.end; piece = this.pieces[++i]) {
        rectangles.push(...rectanglesOf(piece, span));
      }
    }
    this.pieces = [];
    this.secretFields = [];
    return rectangles.map(({ x, y, width, height }) => ({ x, y, width, height }));
  }

  private textOfField(field: Element): string {
    if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.text).join("\n");
    const value = fieldValue(field);
    if (shownValue(field) !== value) this.secretFields.push(field);
    return value;
  }
}

function drawnRectangles(element: Element): DOMRect[] {
  return element.checkVisibility({ visibilityProperty: true }) ? [...element.getClientRects()] : [];
}

function rectanglesOf({ node, start }: Piece, span: Span): DOMRect[] {
  if (isElement(node)) return drawnRectangles(node);
  const within = (offset: number): number => Math.max(0, Math.min(offset - start, node.nodeValue?.length ?? 0));
  const range = new Range();
  range.setStart(node, within(span.start));
  range.setEnd(node, within(span.end));
  return [...range.getClientRects()];
}
