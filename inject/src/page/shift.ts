// Whether text is set above or below its line, which changes what it means: $12^99 is not $1299.

export type Shift = "" | "^" | "_";

const SMALLER = 0.9;

export function shiftOf(element: Element): Shift {
  if (element.localName === "sup") return "^";
  if (element.localName === "sub") return "_";
  const style = getComputedStyle(element);
  const align = style.verticalAlign;
  if (align === "super") return "^";
  if (align === "sub") return "_";
  if (align === "baseline" && style.position !== "relative") return "";
  const size = Number.parseFloat(style.fontSize);
  const lift = liftOf(style, size);
  if (Math.abs(lift) < size / 5 || !element.parentElement) return "";
  // Icons and badges are nudged too, but keep the size of their line.
  if (size > Number.parseFloat(getComputedStyle(element.parentElement).fontSize) * SMALLER) return "";
  return lift > 0 ? "^" : "_";
}

/** How many pixels above the baseline the text stands, roughly. */
function liftOf(style: CSSStyleDeclaration, size: number): number {
  const moved = style.position === "relative" ? -Number.parseFloat(style.top) || 0 : 0;
  if (style.verticalAlign.endsWith("top")) return moved + size;
  return moved + (Number.parseFloat(style.verticalAlign) || 0);
}
