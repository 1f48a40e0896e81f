// The overlays in which development servers show an error. None of them has the role of an alert.

const BY_ELEMENT = new Set(["vite-error-overlay", "rsbuild-error-overlay", "vite-plugin-checker-error-overlay"]);
const BY_FRAME_ID = new Set(["webpack-dev-server-client-overlay", "react-refresh-overlay"]);
const fillsFrame = BY_FRAME_ID.has(globalThis.frameElement?.getAttribute("id") ?? "");

/** Whether an element holds all of such an overlay. */
export function isErrorOverlay(element: Element): boolean {
  if (BY_ELEMENT.has(element.localName) || element.hasAttribute("data-nextjs-dialog")) return true;
  return fillsFrame && element.parentElement === document.body;
}
