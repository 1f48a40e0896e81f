// The text and links of a cell or a card, read straight from the page, since a sweep is too quick for the model.

import { isClippedAway, isOffScreen, type Look, lookOf, standsApart, textLookOf } from "../page/layout";
import { sameWords, squeeze } from "../page/text";
import { attribute, flatChildren, inputType, isElement, TEXT_NODE } from "../page/tree";
import { labelOf } from "../read/entities";
import { isSetOff } from "../read/gaps";
import { signsOfNumber, wordsOfEmpty } from "../read/generated";
import { controlOf } from "../read/labels";
import { addStruck, endsInWord, shiftMarks } from "../read/marks";
import { controlTag, roleOf } from "../read/roles";
import { asSeen, drawnIn, mayBeSign, signOf } from "../read/signs";
import { checkedOf, shownValueOf } from "../read/states";

const MAX_DEPTH = 60;
const SKIPPED = /^(script|style|template|noscript|iframe|canvas)$/;

/** A run of text that stands by itself. */
export interface Piece {
  element: Element;
  text: string;
  links: string[];
}

export function piecesOf(root: Element, onlyText = false): Piece[] {
  const reader = new ContentReader(root, onlyText);
  reader.element(root, 0);
  return reader.finish();
}

export function contentOf(cell: Element, hasHeading = false): { text: string; links: string[] } {
  const pieces = piecesOf(cell);
  const text = joined(pieces) || (cell.firstElementChild ? drawnIn(cell, () => hasHeading) : "");
  return { text, links: [...new Set(pieces.flatMap(({ links }) => links))] };
}

/** A heading is its text, without the names of its icons for sorting and filtering. */
export function headingOf(cell: Element): string {
  const named = cell.querySelector("[aria-label],[alt]") ?? cell;
  return joined(piecesOf(cell, true)) || squeeze(attribute(named, "aria-label") || attribute(named, "alt"));
}

function joined(pieces: Piece[]): string {
  return pieces.flatMap(({ text }) => text || []).join(" ");
}

class ContentReader {
  private readonly pieces: Piece[] = [];
  private piece: Piece;
  private inStrike = false;
  private written = 0;

  constructor(
    root: Element,
    private readonly onlyText: boolean,
  ) {
    this.piece = { element: root, text: "", links: [] };
  }

  finish(): Piece[] {
    this.split(this.piece.element);
    return this.pieces;
  }

  element(element: Element, depth: number, inLabel = false): void {
    if (depth > MAX_DEPTH || SKIPPED.test(element.localName)) return;
    const look = lookOf(element);
    const role = roleOf(element);
    const tag = controlTag(element, role);
    const value = fieldText(element, role, tag);
    // A tick box is often unseen under a picture of one.
    const unseen = look.flow === "none" || look.transparent || (depth > 0 && isOutOfSight(element, look));
    if (unseen && !(value !== undefined && /^(checkbox|radio)$/.test(inputType(element)))) return;
    const marks = look.flow === "block" ? undefined : shiftMarks(element, endsInWord(this.piece.text));
    const sign = !tag && look.visible && !this.onlyText && mayBeSign(element) ? signOf(element) : "";
    if (sign) {
      this.addName(sign);
      return;
    }
    const alone = !marks && (look.flow === "block" || value !== undefined || tag === "btn" || isBadge(element, look));
    const outer = this.piece.element;
    if (alone) this.split(element);
    const isOff = look.flow === "inline" && !marks && isSetOff(element, endsInWord(this.piece.text));
    const gap = look.flow === "inline-block" || element.localName === "br" || isOff ? " " : "";
    this.piece.text += marks?.[0] ?? gap;
    if (tag === "link") this.addLink(element);
    const before = this.written;
    if (value !== undefined) this.addName(value);
    else if (role !== "img" && element.localName !== "svg") this.children(element, look, depth, inLabel);
    const named = (tag !== undefined && value === undefined) || role === "img";
    if (named && this.written === before && look.visible) this.addName(nameOf(element, role));
    this.piece.text += marks?.[1] ?? gap;
    if (alone) this.split(outer);
  }

  private children(element: Element, look: Look, depth: number, inLabel: boolean): void {
    // The words of a label name its field, and are no value.
    const muted = inLabel || (!this.onlyText && element.localName === "label" && isInside(controlOf(element), element));
    const shown = look.visible && !muted;
    if (shown) this.addText(wordsOfEmpty(element), element);
    if (!element.firstElementChild && !element.shadowRoot && element.localName !== "slot") {
      if (shown) this.addText(signsOfNumber(element).join(element.textContent ?? ""), element);
      return;
    }
    for (const child of flatChildren(element)) {
      if (isElement(child)) this.element(child, depth + 1, muted);
      else if (child.nodeType === TEXT_NODE && shown) this.addText(child.nodeValue ?? "", element);
    }
  }

  private addText(value: string, parent: Element): void {
    const look = value.trim() ? textLookOf(parent) : undefined;
    if (look && !look.legible) return;
    const text = (look ? asSeen(parent, value, look) : value).replace(/[\ue000-\uf8ff]/g, "");
    if (look && !this.piece.text.trim()) this.piece.element = parent;
    this.piece.text = look?.struck ? addStruck(this.piece.text, text, this.inStrike) : this.piece.text + text;
    this.inStrike = look?.struck ?? this.inStrike;
    this.written += text.trim().length;
  }

  private addName(name: string): void {
    if (this.onlyText) return;
    this.piece.text += name;
    this.written += name.length;
  }

  private addLink(link: Element): void {
    const href = attribute(link, "href");
    const address = href && href !== "#" ? URL.parse(href, link.baseURI) : null;
    if (address && !/^(javascript|data):/.test(address.protocol)) this.piece.links.push(address.href);
  }

  /** Ends the piece. A link with no text yet goes on to the text that it holds. */
  private split(next: Element): void {
    const text = squeeze(this.piece.text);
    if (text) this.pieces.push({ ...this.piece, text });
    this.piece = { element: next, text: "", links: text ? [] : this.piece.links };
    this.inStrike = false;
  }
}

function fieldText(element: Element, role: string, tag: string | undefined): string | undefined {
  if (tag === "chk" || tag === "rad") return checkedOf(element) || "false";
  const hasValue = tag === "inp" || tag === "sel" || /^(slider|progressbar|meter)$/.test(role);
  return hasValue ? shownValueOf(element, role) : undefined;
}

function isOutOfSight(element: Element, look: Look): boolean {
  // A table's rows may have scrolled away, so only what lies far off counts.
  return isClippedAway(element, look) || (look.position !== "fixed" && isOffScreen(element, look, true));
}

function nameOf(element: Element, role: string): string {
  if (role !== "img") return labelOf(element, role);
  const name = attribute(element, "alt") || attribute(element, "aria-label");
  return sameWords(name, element.closest("a,button")?.textContent ?? "") ? "" : name;
}

function isInside(field: Element | null | undefined, label: Element): boolean {
  return !!field && label.contains(field);
}

/** An inline element that is set apart from its neighbours, and is in no sentence. */
function isBadge(element: Element, look: Look): boolean {
  if (look.flow !== "inline-block" && !standsApart(element)) return false;
  const siblings = [...(element.parentNode?.childNodes ?? [])];
  return !siblings.some((node) => node.nodeType === TEXT_NODE && node.nodeValue?.trim());
}
