// Collects a block's inline text and entities into lines.

import { type Block, type Entity, isEntity, isField, type Line, lineKey, type Part } from "../model/parts";
import { hasWords, sameWords, squeeze } from "../page/text";
import { isElement } from "../page/tree";
import { addStruck, endsInWord } from "./marks";
import { headingAbove } from "./tables";

// A line is the unit of the budget and of a diff, so a very long one is split.
const MAX_LINE = 1200;
const MAX_LINE_THINGS = 24;
const SEPARATORS = /^[\s|·•,/›»>–—()[\]-]*$/;

export class Flow {
  private parts: Part[] = [];
  private atoms: string[] = [];
  private anchor: Node | undefined;
  private lastParent: Node | null = null;
  private size = 0;
  private entities = 0;
  private position = 0;
  private keepsLines = false;
  private inStrike = false;

  constructor(private readonly block: Block) {}

  text(node: Node, value: string, keepsLines: boolean, struck = false): void {
    this.keepsLines ||= keepsLines;
    let rest = keepsLines ? value : value.replace(/\s+/g, " ");
    while (this.size + rest.length > MAX_LINE) {
      const cut = breakPoint(rest, Math.max(0, MAX_LINE - this.size));
      this.append(node, rest.slice(0, cut), struck);
      this.end();
      this.keepsLines = keepsLines;
      rest = rest.slice(cut);
    }
    this.append(node, rest, struck);
  }

  /** Adds text that a style rule made. It gives no words to ids, which stay the same with or without the sheet. */
  generated(element: Element, value: string): void {
    this.mark(value.replace(/\s+/g, " "));
    this.size += value.length;
    this.anchor ??= element;
  }

  /** Adds a sign that tells how the text beside it looks. */
  mark(sign: string): void {
    const last = this.parts.at(-1);
    if (typeof last === "string") this.parts[this.parts.length - 1] = last + sign;
    else if (sign) this.parts.push(sign);
  }

  endsInWord(): boolean {
    const last = this.parts.at(-1);
    return typeof last === "string" && endsInWord(last);
  }

  space(): void {
    const last = this.parts.at(-1);
    if (last === undefined) return;
    if (isEntity(last)) this.parts.push(" ");
    else if (!/\s$/.test(last)) this.parts[this.parts.length - 1] = `${last} `;
  }

  entity(entity: Entity): void {
    if (this.entities >= MAX_LINE_THINGS) this.end();
    this.parts.push(entity);
    this.entities++;
    this.lastParent = null;
    this.atoms.push(...atomsOf(entity));
  }

  /** Puts an entity on a line of its own. */
  alone(entity: Entity): void {
    this.end();
    this.push({ head: entity, parts: [], atoms: atomsOf(entity) });
  }

  /** As alone, for an element that will have a line of its own too. */
  before(entity: Entity): void {
    this.end();
    this.push({ head: entity, parts: [], atoms: atomsOf(entity) }, false);
  }

  end(): void {
    if (this.parts.length === 0) return;
    const parts = tidy(this.parts, this.keepsLines);
    const { atoms, anchor, entities } = this;
    this.parts = [];
    this.atoms = [];
    this.anchor = undefined;
    this.lastParent = null;
    this.size = this.entities = 0;
    this.keepsLines = false;
    if (entities > 0 && parts.every((part) => isEntity(part) || SEPARATORS.test(part))) {
      for (const head of parts.filter(isEntity)) this.push({ head, parts: [], atoms: atomsOf(head) });
    } else if (parts.length > 0) {
      this.push({ parts, atoms: atoms.map(squeeze).filter(hasWords), anchor });
    }
  }

  private append(node: Node, text: string, struck: boolean): void {
    if (!text) return;
    const before = typeof this.parts.at(-1) === "string" ? (this.parts.pop() as string) : "";
    this.parts.push(struck ? addStruck(before, text, this.inStrike) : before + text);
    this.inStrike = struck;
    this.size += text.length;
    this.anchor ??= node;
    // Frameworks split one run of text into several nodes.
    const parent = isElement(node) ? node : node.parentNode;
    if (parent === this.lastParent && this.atoms.length > 0) this.atoms[this.atoms.length - 1] += text;
    else this.atoms.push(text);
    this.lastParent = parent;
  }

  private push(content: Pick<Line, "head" | "parts" | "atoms" | "anchor">, byHead = true): void {
    const { block } = this;
    const { head, parts, atoms, anchor } = content;
    const own = byHead && head && head.element !== block.element;
    const key = own ? lineKey(head.element, 0) : lineKey(block.element, ++this.position);
    block.content.push({ key, block, region: block.context.place.region, head, parts, atoms, anchor, index: 0 });
  }
}

/** A link, image or tick box often carries a record's name; a button says what can be done to it. */
function atomsOf({ tag, label, element }: Entity): string[] {
  if (!label || !/^(link|img|chk|rad)$/.test(tag)) return [];
  // A column's heading is the same in every row.
  return tag !== "link" && tag !== "img" && label === headingAbove(element.closest("td")) ? [] : [label];
}

function breakPoint(text: string, room: number): number {
  const head = text.slice(0, room);
  const sentence = Math.max(head.lastIndexOf("\n"), head.lastIndexOf(". ") + 1, head.lastIndexOf("。")) + 1;
  if (sentence > room / 2) return sentence;
  const space = head.lastIndexOf(" ") + 1;
  if (space > 0 || room < MAX_LINE) return space;
  return /[\ud800-\udbff]$/.test(head) ? room - 1 : room;
}

/** Trims the line's ends, and drops text that only repeats the label of the field beside it. */
function tidy(parts: Part[], keepsLines: boolean): Part[] {
  const tidied: Part[] = [];
  parts.forEach((part, i) => {
    if (isEntity(part)) {
      tidied.push(part);
      return;
    }
    let text = part.replace(/[\u200b\u00ad\ufeff\ue000-\uf8ff]/g, "");
    if (!keepsLines) text = text.replace(/ {2,}/g, " ");
    const isLabel = namesField(text, parts[i + 1]) || namesField(text, parts[i - 1]);
    if (isLabel && !mayBelongToEither(parts, i)) text = " ";
    if (i === 0) text = keepsLines && text.trim() ? text.replace(/^\s*\n/, "") : text.trimStart();
    if (i === parts.length - 1) text = text.trimEnd();
    if (text) tidied.push(text);
  });
  return tidied;
}

function namesField(text: string, neighbour: Part | undefined): boolean {
  return neighbour !== undefined && isEntity(neighbour) && isField(neighbour) && sameWords(text, neighbour.label);
}

/** Where words stand after the last field too, those between two fields may be a label or a unit. */
function mayBelongToEither(parts: Part[], at: number): boolean {
  const takesValue = (part: Part | undefined): boolean => !!part && isEntity(part) && /^(inp|sel)$/.test(part.tag);
  const last = parts.at(-1);
  const isBetween = takesValue(parts[at - 1]) && takesValue(parts[at + 1]);
  const isTrailed = typeof last === "string" && hasWords(last) && !namesField(last, parts.at(-2));
  return isBetween && isTrailed && takesValue(parts.at(-2));
}
