// Tells an editor or terminal that draws its own caret from a plain field.

import { isCodeEditor } from "./code-editors";
import { closest } from "./tree";

/** Whether keys go to a code editor, or to a field that is kept out of sight beside the text. */
export function drawsOwnCaret(focused: Element | null): boolean {
  if (!focused || focused === document.body) return false;
  if (closest(focused, isCodeEditor)) return true;
  if (focused.localName !== "textarea") return false;
  const box = focused.getBoundingClientRect();
  return box.width <= 2 || box.height <= 2 || !focused.checkVisibility({ opacityProperty: true });
}
