// What an element's styles paint, where it has no text to go by.

const CODE_FONT = /monospace|\bmono\b|courier|consolas|menlo|monaco/i;
const MAX_BORDER = 3;

/** The colour that fills a box, as the browser writes it, unless that is the browser's own or is see-through. */
export function fillOf(element: Element): string {
  const style = getComputedStyle(element);
  const fill = element instanceof SVGGeometryElement ? style.fill : style.backgroundColor;
  const isPlainButton = element.localName === "button" && /^rgb\((239, 239, 239|107, 107, 107)\)$/.test(fill);
  return fill.startsWith("rgb(") && !isPlainButton && style.maskImage === "none" ? fill : "";
}

/** The address of the picture that a style draws on a box. */
export function pictureOf(element: Element): string {
  const style = getComputedStyle(element);
  return /url\("([^"]+)"\)/.exec(`${style.maskImage} ${style.backgroundImage}`)?.[1] ?? "";
}

export function hasResizeCursor(element: Element): boolean {
  return getComputedStyle(element).cursor.endsWith("-resize");
}

export function isSelectable(element: Element): boolean {
  return getComputedStyle(element).userSelect !== "none";
}

export function isSetAsCode(element: Element): boolean {
  const style = getComputedStyle(element);
  return style.whiteSpaceCollapse !== "collapse" && CODE_FONT.test(style.fontFamily);
}

export function fitsWithin(element: Element, pixels: number): boolean {
  const box = element.getBoundingClientRect();
  return box.width <= pixels && box.height <= pixels;
}

/** Whether one box is all of another, give or take a border. */
export function fills(inner: Element, outer: Element): boolean {
  const [own, around] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
  const sides = ["left", "top", "right", "bottom"] as const;
  return own.width > 0 && sides.every((side) => Math.abs(own[side] - around[side]) <= MAX_BORDER);
}

/** Whether an SVG shape is only a stroke. */
export function isLine(shape: Element): boolean {
  return shape.localName === "line" || getComputedStyle(shape).fill === "none";
}

/** Whether a box shows one part of a sheet of icons. */
export function showsPartOfPicture(element: Element): boolean {
  return /-\d/.test(getComputedStyle(element).backgroundPosition);
}
