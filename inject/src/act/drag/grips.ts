// Where an item can be taken hold of.

import { contains } from "../../page/tree";
import { CONTROL_SELECTOR } from "../../read/roles";
import { iconsIn, rectOf, seenWithin, textIn } from "../../widgets/on-screen";

const MAX_GRIPS = 3;
const GRABBING = /^(-webkit-)?(grab|grabbing|move|all-scroll|ns-resize|row-resize)$/;

function saysItDrags(element: Element): boolean {
  const style = getComputedStyle(element);
  const isMarked = element.matches("[draggable=true]:not(img,a),[aria-roledescription]");
  return isMarked || GRABBING.test(style.cursor) || style.touchAction === "none";
}

/** The places to try, likeliest first. A button that does not say that it drags is never among them. */
export function gripsOf(source: Element, item: Element): Element[] {
  const isOwn = (part: Element): boolean => {
    const nested = part.closest("li,[role=treeitem],[role=listitem]");
    return !nested || nested === item || !contains(item, nested) || contains(nested, source);
  };
  // A handle may be transparent until its item is pointed at.
  const parts = [...new Set([...seenWithin(item), ...item.querySelectorAll("*")])].slice(0, 500);
  const marked = parts.filter((part) => isOwn(part) && rectOf(part).width > 2 && saysItDrags(part));
  const handles = marked.filter((part) => !contains(part, source) && !/\p{L}/u.test(textIn(part)));
  const handle = handles.slice(0, 1);
  const isControl = (icon: Element): boolean =>
    [icon.closest(CONTROL_SELECTOR), icon.querySelector(CONTROL_SELECTOR)].some((it) => it && !contains(it, item));
  const icons = iconsIn(item).filter((icon) => isOwn(icon) && !isControl(icon));
  const others = icons.filter((icon) => !handle.some((known) => contains(known, icon) || contains(icon, known)));
  const isWholeGrip = marked.some((part) => contains(part, source) && GRABBING.test(getComputedStyle(part).cursor));
  const likely = isWholeGrip ? [source, ...handle] : [...handle, source];
  return [...new Set([...likely, ...others])].slice(0, MAX_GRIPS);
}
