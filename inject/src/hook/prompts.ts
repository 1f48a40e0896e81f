// Chrome's own prompts cannot be seen or answered through its protocol, and most of them take all input from the tab.
// So the hook keeps them from opening, reports each, and gives the page what it would get if a person said no.

import { type Around, apply, listen, parseAddress, prototypeOf, wrap, wrapSetter } from "./builtins";
import { hasDuty, onOrder, report } from "./line";

// driver/prompts.go has the same list.
const BROWSER_SCHEMES =
  /^(https?|wss?|about|blob|data|file|filesystem|javascript|view-source|devtools|edge|chrome.*):$/;
const NativeEvent = Event;
const PROBE_KEY = "F24";
const PROBE_TWIST = 357;

interface CredentialOptions {
  publicKey?: unknown;
  digital?: unknown;
  identity?: { mode?: string };
  mediation?: string;
}

export function installPrompts(): void {
  onOrder("probe", () => {
    report("probe");
    return true;
  });
  wrap(window, "print", printing);
  for (const name of ["get", "create"]) wrap(prototypeOf("CredentialsContainer"), name, askingForPasskey);
  wrap(window, "open", (original, self, args) => (keepsFromApp(args[0]) ? null : apply(original, self, args)));
  wrapSetter(HTMLIFrameElement.prototype, "src", (original, self, args) =>
    keepsFromApp(args[0]) ? undefined : apply(original, self, args),
  );
  const navigation: unknown = Reflect.get(window, "navigation");
  if (navigation) listen(navigation, "navigate", onNavigate);
}

export function listenForPrompts(): void {
  listen(window, "click", onClick);
  for (const type of ["keyup", "pointermove"]) listen(window, type, onProbe);
}

const printing: Around = (original, self, args) => {
  if (!hasDuty("prompts")) return apply(original, self, args);
  report("print");
  // Pages wait for these to put themselves back in order.
  for (const type of ["beforeprint", "afterprint"]) dispatchEvent(new NativeEvent(type));
  return undefined;
};

const askingForPasskey: Around = (original, self, args) => {
  const options = args[0] as CredentialOptions | undefined;
  // A provider's passive offer takes no input.
  const asksProvider = options?.identity?.mode === "active";
  // A conditional request only adds to a field's suggestions.
  const prompts = (options?.publicKey || options?.digital || asksProvider) && options?.mediation !== "conditional";
  if (!prompts || !hasDuty("prompts")) return apply(original, self, args);
  if (asksProvider) report("chooser", "an account of another site");
  else report("passkey");
  return Promise.reject(new DOMException("The request was canceled.", "NotAllowedError"));
};

/** Reports an address that another application would open, and says whether the browser must not get it. */
function keepsFromApp(address: unknown): boolean {
  const url = hasDuty("prompts") ? parseAddress(address) : undefined;
  if (!url || BROWSER_SCHEMES.test(url.protocol)) return false;
  report("app", url.href);
  return true;
}

function onNavigate(event: Event): void {
  const { destination } = event as Event & { destination: { url: string } };
  if (event.cancelable && keepsFromApp(destination.url)) event.preventDefault();
}

/** A link to another window or frame sends no navigate event here, and nor does any in a document with no origin. */
function onClick(click: Event): void {
  const link = click
    .composedPath()
    .find((node) => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement);
  if (!link || /^https?:$/.test(link.protocol)) return;
  // The page's own listeners go first, since they may handle the click.
  const last = (event: Event): void => {
    if (event === click && !event.defaultPrevented && keepsFromApp(link.href)) event.preventDefault();
  };
  addEventListener("click", last, { once: true });
}

/** The driver releases a key that was never pressed, or moves a pen, to learn whether input still arrives. */
function onProbe(event: Event): void {
  const isProbe = (event as KeyboardEvent).key === PROBE_KEY || (event as PointerEvent).twist === PROBE_TWIST;
  if (!event.isTrusted || !isProbe) return;
  event.stopImmediatePropagation();
  report("probe");
}
