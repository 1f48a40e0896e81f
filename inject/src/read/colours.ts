// A name for a swatch.

import { fillOf } from "../page/layout";

const MAX_PARTS = 4;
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
  if (control.querySelector("svg,img,i")) return "";
  const parts = [control, ...control.querySelectorAll("*")];
  const fill = parts.length > MAX_PARTS ? undefined : parts.map(fillOf).findLast(Boolean);
  const [red = 0, green = 0, blue = 0] = fill?.match(/[\d.]+/g)?.map((part) => Math.round(Number(part))) ?? [];
  const code = [red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("");
  return fill ? `${familyOf(red, green, blue)} #${code}` : "";
}

function familyOf(red: number, green: number, blue: number): string {
  const [least, most] = [Math.min(red, green, blue), Math.max(red, green, blue)];
  if (most - least < 24) return most < 48 ? "black" : least > 240 ? "white" : "grey";
  const turn = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  const angle = ((turn * 180) / Math.PI + 360) % 360;
  const hue = HUES.find(([, end]) => angle < end)?.[0] ?? "red";
  return hue === "orange" && most < 170 ? "brown" : hue;
}
