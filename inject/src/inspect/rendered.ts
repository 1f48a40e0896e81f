// What a person sees of an element, as plain HTML for the server to turn into Markdown.

import { type Values, valuesOf } from "../charts/values";
import { scrollbackOf } from "../editors/terminal-text";
import { isCodeEditor, isKnownInPart, isTerminal } from "../page/code-editors";
import { fieldValue, isClippedAway, type Look, lookOf, textLookOf } from "../page/layout";
import { escapeHtml } from "../page/text";
import { attribute, flatChildren, frameIds, inputType, isElement, TEXT_NODE } from "../page/tree";
import type { Rendered } from "../protocol";
import { isSetOff } from "../read/gaps";
import { signsOfNumber, wordsOfEmpty } from "../read/generated";
import { endsInWord, shiftMarks } from "../read/marks";
import { isEditingHost, isNativeField, roleOf } from "../read/roles";
import { shownValue } from "../read/secrets";
import { asSeen } from "../read/signs";
import { checkedOf, shownValueOf } from "../read/states";
import { isDataTable } from "../read/tables";
import { isFigure, svgParts } from "./svg-text";

const MAX_CHARACTERS = 8_000_000;
// The server's HTML parser refuses more than 512 levels, so deeper elements lose their tags.
const MAX_TAGGED_DEPTH = 400;
const MAX_DEPTH = 2000;
const SKIPPED = /^(head|script|style|template|noscript|link|meta|datalist)$/;
const VOID = /^(br|hr|img|wbr|col|source|area)$/;
const KEPT = "id class role itemprop rel alt colspan rowspan start lang summary aria-hidden aria-modal".split(" ");
const MEANINGFUL = /^(p|h[1-6]|li|ul|ol|pre|blockquote|hr|br|img|a|code|b|strong|em|i)$/;
// How these look is read from their style.
const STYLED = /^(sup|sub|s|del|strike)$/;

interface Place {
  depth: number;
  /** In a table of data, where a cell must stay on one line. */
  table: "none" | "frame" | "cell";
}

export function render(roots: Element[], article: boolean): Rendered {
  const [first] = roots;
  if (first && roots.length === 1 && isCodeEditor(first)) {
    return { html: "", kind: isTerminal(first) ? "terminal" : "editor", ...editorText(first) };
  }
  const writer = new Writer(article);
  for (const root of roots) writer.element(root, { depth: 0, table: "none" });
  return { html: (article ? head() : "") + writer.out, cut: writer.cut, lack: writer.lack };
}

function editorText(editor: Element): { text: string; lack: string } {
  const whole = isTerminal(editor) ? scrollbackOf(editor) : { text: shownValue(editor), lack: "" };
  if (whole.text.length <= MAX_CHARACTERS) return { ...whole, lack: whole.lack || lackOf(editor) };
  const text = whole.text.slice(0, whole.text.lastIndexOf("\n", MAX_CHARACTERS) + 1);
  return { text, lack: `Only the first ${text.length} of ${whole.text.length} characters are given` };
}

function lackOf(editor: Element): string {
  return isKnownInPart(editor) ? "Only the drawn lines of a partial editor are here. Scroll it for the others" : "";
}

/** The title, and the metadata that names an article's author. */
function head(): string {
  const metas = [...document.querySelectorAll("meta[content]")].flatMap((meta) => {
    const name = attribute(meta, "property") || attribute(meta, "name");
    const content = escapeHtml(attribute(meta, "content"));
    return /author|creator|title/i.test(name) ? [`<meta name="${escapeHtml(name)}" content="${content}">`] : [];
  });
  const linked = [...document.querySelectorAll('script[type="application/ld+json"]')].map(
    (script) => `<script type="application/ld+json">${script.textContent?.replaceAll("<", "\\u003c")}</script>`,
  );
  return `<head><title>${escapeHtml(document.title)}</title>${metas.join("")}${linked.join("")}</head>`;
}

class Writer {
  out = "";
  cut = false;
  lack = "";
  private afterWord = false;

  constructor(private readonly article: boolean) {}

  element(element: Element, place: Place): void {
    if (SKIPPED.test(element.localName)) return;
    this.cut ||= this.out.length > MAX_CHARACTERS || place.depth > MAX_DEPTH;
    const look = lookOf(element);
    if (this.cut || look.flow === "none" || look.transparent || (place.depth > 0 && isUnseen(element, look))) return;
    if (isEditingHost(element)) this.lack ||= lackOf(element);
    const frame = frameIds.get(element);
    if (frame) this.out += this.article ? "" : `<div data-frame="${frame}"></div>`;
    else if (element instanceof SVGElement || element.localName === "canvas") this.drawing(element, place);
    else if (isCodeEditor(element)) this.editor(element);
    else if (isNativeField(element)) this.out += look.visible ? fieldHtml(element, place.depth === 0) : "";
    else if (isEditingHost(element) && shownValue(element) !== fieldValue(element)) this.out += shownValue(element);
    else this.container(element, look, place);
  }

  private editor(editor: Element): void {
    const { text, lack } = editorText(editor);
    this.out += `<pre>${escapeHtml(text)}</pre>`;
    this.lack ||= lack;
  }

  private drawing(drawing: Element, place: Place): void {
    if (place.depth > 0 && (this.article || !isFigure(drawing))) return;
    const values = valuesOf(drawing);
    if (values?.source === "table" && place.table === "none") this.out += tableHtml(values);
    for (const part of drawing.localName === "canvas" ? [] : svgParts(drawing)) {
      if (typeof part !== "string") this.element(part, { ...place, depth: place.depth + 1 });
      else this.out += place.table === "cell" ? ` ${escapeHtml(part)} ` : `<p>${escapeHtml(part)}</p>`;
    }
  }

  private container(element: Element, look: Look, place: Place): void {
    const tag = place.depth < MAX_TAGGED_DEPTH ? this.tagFor(element, look, place) : "";
    const table =
      tag === "table" && !this.article ? "frame" : /^t[dh]$/.test(tag) && place.table !== "none" ? "cell" : place.table;
    const marks = look.flow === "block" || !look.visible ? undefined : shiftMarks(element, this.afterWord);
    const ownBox = look.flow === "inline-block" || (place.table === "cell" && (look.flow === "block" || !tag));
    const apart = !marks && (ownBox || (look.flow === "inline" && isSetOff(element, this.afterWord)));
    if (apart) this.out += " ";
    if (look.flow === "block") this.afterWord = false;
    // The converter would escape an underscore, so it writes one for this tag.
    if (marks) this.out += marks[0].replace("_", "<sub></sub>");
    if (tag) this.out += `<${tag}${attributesOf(element)}>`;
    const folded = element.localName === "details" && !element.hasAttribute("open");
    const generated = look.visible && !folded ? wordsOfEmpty(element) : "";
    const [sign, unit] = look.visible ? signsOfNumber(element) : ["", ""];
    if (generated || sign) this.text(generated || sign, element);
    for (const child of flatChildren(element)) {
      if (isElement(child)) this.element(child, { depth: place.depth + 1, table });
      else if (child.nodeType === TEXT_NODE && look.visible && !folded) this.text(child.nodeValue ?? "", element);
    }
    if (unit) this.text(unit, element);
    if (tag && !VOID.test(tag)) this.out += `</${tag}>`;
    if (marks) this.out += marks[1];
    if (apart) this.out += " ";
  }

  private text(value: string, parent: Element): void {
    const look = value.trim() ? textLookOf(parent) : undefined;
    if (look && !look.legible) return;
    this.afterWord = endsInWord(value);
    const html = escapeHtml(look ? asSeen(parent, value, look) : value);
    this.out += look?.struck ? `<del>${html}</del>` : html;
  }

  /** The tag that makes a converter lay the element out as the browser did. Empty for none. */
  private tagFor(element: Element, look: Look, place: Place): string {
    const name = element.localName;
    const plain = look.flow === "block" ? "div" : "span";
    if (name.includes("-") || /^(slot|object|iframe|xmp|plaintext)$/.test(name))
      return this.tagByRole(element, place) ?? plain;
    if (STYLED.test(name) && place.table !== "cell") return plain;
    if (this.article) return name;
    if (place.table === "cell") return /^(a|b|strong|em|i|code|img)$/.test(name) ? name : "";
    const byRole = this.tagByRole(element, place);
    if (byRole || place.table === "frame") return byRole ?? "";
    return MEANINGFUL.test(name) ? name : plain;
  }

  private tagByRole(element: Element, place: Place): string | undefined {
    const role = roleOf(element);
    if (place.table === "cell" || this.article) return undefined;
    if (role === "heading" && element.hasAttribute("role"))
      return `h${/^[1-6]$/.exec(attribute(element, "aria-level")) ?? 2}`;
    if (place.table === "none")
      return /^(table|grid|treegrid)$/.test(role) && isDataTable(element) ? "table" : undefined;
    if (/^(cell|gridcell|rowheader|columnheader)$/.test(role)) return role === "columnheader" ? "th" : "td";
    return element.localName === "caption" ? "caption" : role === "row" ? "tr" : undefined;
  }
}

function tableHtml({ header, rows }: Values): string {
  const line = (cells: string[]): string => `<tr>${cells.map((cell) => `<td>${escapeHtml(cell)}</td>`).join("")}</tr>`;
  return `<table>${[header, ...rows]
    .filter((cells) => cells.length > 0)
    .map(line)
    .join("")}</table>`;
}

function isUnseen(element: Element, look: Look): boolean {
  return element.localName !== "body" && element.localName !== "img" && isClippedAway(element, look);
}

function attributesOf(element: Element): string {
  let written = "";
  for (const { name, value } of element.attributes)
    if (KEPT.includes(name)) written += ` ${name}="${escapeHtml(value)}"`;
  const { href, src } = element as Element & { href?: unknown; src?: unknown };
  if (typeof href === "string" && /^(https?|mailto|tel|file):/.test(href)) written += ` href="${escapeHtml(href)}"`;
  if (typeof src === "string" && /^(https?|file):/.test(src)) written += ` src="${escapeHtml(src)}"`;
  return written;
}

function fieldHtml(field: Element, alone: boolean): string {
  if (alone && field.localName !== "select") return `<pre>${escapeHtml(shownValue(field))}</pre>`;
  const ticked = /^(checkbox|radio)$/.test(inputType(field));
  const value = ticked ? (checkedOf(field) === "true" ? "☑" : "☐") : shownValueOf(field, roleOf(field));
  return ` <span>${escapeHtml(value)}</span> `;
}
