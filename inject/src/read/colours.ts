// A name for a swatch.

import { fillOf } from "../page/layout";

const MAX_PARTS = 4;
// The greys of design systems are often a little blue.
const MAX_TINT = 42;
// Each hue's name, and the angle on the colour wheel at which it ends.
const HUES = Object.entries({
  red: 15,
  orange: 45,
  yellow: 70,
  green: 165,
  cyan: 195,
  blue: 255,
  purple: 300,
  pink: 345,
});

/** Such as "red #e53935", for a control that shows nothing but one colour. */
export function colourName(control: Element): string {
  if (control.querySelector("svg,img,i") || !(control.matches("button,[role]") || isOneOfSeveral(control))) return "";
  const parts = [control, ...control.querySelectorAll("*")];
  const fill = parts.length > MAX_PARTS ? undefined : parts.map(fillOf).findLast(Boolean);
  if (!fill) return "";
  const code = partsOf(fill).map((part) => part.toString(16).padStart(2, "0"));
  return `${familyOf(fill)} #${code.join("")}`;
}

function partsOf(colour: string): [number, number, number] {
  const [red = 0, green = 0, blue = 0] = colour.match(/[\d.]+/g)?.map((part) => Math.round(Number(part))) ?? [];
  return [red, green, blue];
}

/** A lone patch of colour is a track or a thumb. */
function isOneOfSeveral(patch: Element): boolean {
  const hasTwin = (box: Element | null): boolean =>
    [box?.previousElementSibling, box?.nextElementSibling].some(
      (other) => other && other.localName === box?.localName && other.classList[0] === box.classList[0],
    );
  return hasTwin(patch) || (patch.parentElement?.childElementCount === 1 && hasTwin(patch.parentElement));
}

export function familyOf(colour: string): string {
  const [red, green, blue] = partsOf(colour);
  const [least, most] = [Math.min(red, green, blue), Math.max(red, green, blue)];
  if (most - least < MAX_TINT) return most < 48 ? "black" : least > 240 ? "white" : "grey";
  const turn = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  const angle = ((turn * 180) / Math.PI + 360) % 360;
  const hue = HUES.find(([, end]) => angle < end)?.[0] ?? "red";
  return hue === "orange" && most < 170 ? "brown" : hue;
}
