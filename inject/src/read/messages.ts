// What counts as a message.

import { isErrorOverlay } from "../page/error-overlays";
import { attribute } from "../page/tree";

const MESSAGE_CLASS = /(?:^|[\s_-])(?:toast|snackbar|flash|alert)(?:[_-]message)?(?:$|\s)/i;

/** The role of a live region, or of what pages style as a message without saying so. */
export function messageRole(element: Element, role: string): string {
  if (role === "alert" || role === "status") return role;
  if (isErrorOverlay(element)) return "alert";
  if (role === "contentinfo" && element.localName === "output") return "status";
  const live = attribute(element, "aria-live");
  if (live && live !== "off") return live === "assertive" ? "alert" : "status";
  return !role && MESSAGE_CLASS.test(attribute(element, "class")) ? "status" : "";
}
