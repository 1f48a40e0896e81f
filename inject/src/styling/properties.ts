// What a declaration sets on an element. The browser's own parser expands it.

import type { Entry, Property } from "../protocol";

const SIDES = { top: "bottom", bottom: "top", left: "right", right: "left" } as const;

/** Logical and physical properties share one cascade: https://www.w3.org/TR/css-logical-1/#box. */
function physical(name: string, { writingMode, direction }: CSSStyleDeclaration): string {
  const isVertical = writingMode !== "horizontal-tb";
  const firstInline = isVertical ? "top" : "left";
  const starts = {
    block: isVertical ? (writingMode.endsWith("rl") ? "right" : "left") : "top",
    inline: direction === "rtl" ? SIDES[firstInline] : firstInline,
  } as const;
  const side = (axis: string, edge: string): string => {
    const start = starts[axis === "block" ? "block" : "inline"];
    return edge === "start" ? start : SIDES[start];
  };
  const corner = (_: string, block: string, inline: string): string => {
    const sides = [side("block", block), side("inline", inline)];
    return `${(isVertical ? sides.reverse() : sides).join("-")}-radius`;
  };
  return name
    .replace(/(?:^inset-)?(block|inline)-(start|end)/, (_, axis: string, edge: string) => side(axis, edge))
    .replace(/(block|inline)-size$/, (_, axis: string) => ((axis === "inline") === isVertical ? "height" : "width"))
    .replace(/(start|end)-(start|end)-radius/, corner);
}

export function propertiesOf(element: Element, declarations: Entry[]): Property[] {
  const [style, parser] = [getComputedStyle(element), document.createElement("div").style];
  return declarations.map(({ name, value }) => {
    parser.cssText = "";
    parser.setProperty(name, "inherit");
    const sets = name.startsWith("--") ? [name] : [...parser].map((longhand) => physical(longhand, style));
    return { sets, valid: !value || CSS.supports(name, value), computed: style.getPropertyValue(name) };
  });
}

export function animatedOn(element: Element): string[] {
  const frames = element.getAnimations().flatMap(({ effect }) => (effect as KeyframeEffect).getKeyframes());
  const names = frames.flatMap(Object.keys).filter((name) => !/^(offset|computedOffset|easing|composite)$/.test(name));
  return [...new Set(names)].map((name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`));
}
