// Requests for a permission or a device. One that would prompt is reported, and ends as if a person had dismissed it.

import { type Around, apply, listen, now, prototypeOf, wrap } from "./builtins";
import { currentCause, track } from "./causes";
import { hasDuty, report } from "./line";

/** Methods that fail when their permission is not given, which is named as the Permissions API names it. */
const NEEDING_PERMISSION: [owner: string, method: string, permission: string][] = [
  ["Clipboard", "read", "clipboard-read"],
  ["Clipboard", "readText", "clipboard-read"],
  ["Navigator", "requestMIDIAccess", "midi"],
  ["PushManager", "subscribe", "notifications"],
];

/** Methods that always open a chooser, and the error with which they end when it is closed. */
const CHOOSERS: [owner: string, method: string, what: string, error: string][] = [
  ["MediaDevices", "getDisplayMedia", "screen sharing", "NotAllowedError"],
  ["Bluetooth", "requestDevice", "a Bluetooth device", "NotFoundError"],
  ["USB", "requestDevice", "a USB device", "NotFoundError"],
  ["HID", "requestDevice", "an input device", "NotFoundError"],
  ["Serial", "requestPort", "a serial port", "NotFoundError"],
  ["Navigator", "share", "the share sheet", "AbortError"],
  ["PaymentRequest", "show", "the payment sheet", "AbortError"],
];

// An editor that was just given a paste may look in the clipboard for more. It has the text already.
const AFTER_PASTE_MS = 1000;
let pastedAt = Number.NEGATIVE_INFINITY;

export function installPermissions(): void {
  listen(window, "paste", (event) => {
    if (!event.isTrusted) pastedAt = now();
  });
  for (const [owner, method, permission] of NEEDING_PERMISSION) {
    const around = unlessItPrompts(() => [permission], notAllowed);
    wrap(prototypeOf(owner), method, around);
  }
  for (const [owner, method, what, error] of CHOOSERS) wrap(prototypeOf(owner), method, closingChooser(what, error));
  for (const name of ["getScreenDetails", "queryLocalFonts"]) {
    const permission = name === "queryLocalFonts" ? "local-fonts" : "window-management";
    const around = unlessItPrompts(() => [permission], notAllowed);
    wrap(window, name, around);
  }
  wrap(prototypeOf("MediaDevices"), "getUserMedia", unlessItPrompts(devicesAskedFor, notAllowed));
  const askingToNotify = unlessItPrompts(() => ["notifications"], leftUndecided);
  wrap(Reflect.get(window, "Notification"), "requestPermission", askingToNotify);
  wrap(prototypeOf("Geolocation"), "getCurrentPosition", locating(false));
  wrap(prototypeOf("Geolocation"), "watchPosition", locating(true));
  wrap(prototypeOf("Geolocation"), "clearWatch", endingWatch);
}

/** Reports the permissions that have been neither given nor denied, and says whether there are any. */
async function reportUndecided(names: string[]): Promise<boolean> {
  const finish = track(currentCause(), { kind: "job", name: "a request for a permission" });
  const followsPaste = now() - pastedAt < AFTER_PASTE_MS;
  const statuses = await Promise.allSettled(
    names.map((name) => navigator.permissions.query({ name } as PermissionDescriptor)),
  );
  const undecided = names.filter((_, i) => statuses[i]?.status === "fulfilled" && statuses[i].value.state === "prompt");
  for (const name of undecided) if (name !== "clipboard-read" || !followsPaste) report("permission", name);
  finish();
  return undecided.length > 0;
}

function unlessItPrompts(needs: (args: unknown[]) => string[], dismissed: (args: unknown[]) => unknown): Around {
  return (original, self, args) => {
    if (!hasDuty("prompts")) return apply(original, self, args);
    return reportUndecided(needs(args)).then((prompts) => (prompts ? dismissed(args) : apply(original, self, args)));
  };
}

function closingChooser(what: string, error: string): Around {
  return (original, self, args) => {
    if (!hasDuty("prompts")) return apply(original, self, args);
    report("chooser", what);
    return Promise.reject(new DOMException("The request was canceled.", error));
  };
}

function devicesAskedFor(args: unknown[]): string[] {
  const wanted = args[0] as MediaStreamConstraints | undefined;
  return [...(wanted?.video ? ["camera"] : []), ...(wanted?.audio ? ["microphone"] : [])];
}

function notAllowed(): never {
  throw new DOMException("Permission dismissed", "NotAllowedError");
}

function leftUndecided([callback]: unknown[]): string {
  if (typeof callback === "function") callback("default");
  return "default";
}

// A watch must give its id before it is known whether it may start, so the page gets an id of ours.
const FIRST_WATCH = 1e6;
const watches = new Map<unknown, unknown>();
let lastWatch = FIRST_WATCH;

function locating(watching: boolean): Around {
  return (original, self, args) => {
    if (!hasDuty("prompts") || typeof args[0] !== "function") return apply(original, self, args);
    const id = ++lastWatch;
    watches.set(id, undefined);
    void reportUndecided(["geolocation"]).then((prompts) => {
      const wanted = watches.delete(id);
      if (wanted && prompts) denyPosition(args[1]);
      if (!wanted || prompts) return;
      const started = apply(original, self, args);
      if (watching) watches.set(id, started);
    });
    return watching ? id : undefined;
  };
}

const endingWatch: Around = (original, self, args) => {
  const id = watches.get(args[0]) ?? args[0];
  watches.delete(args[0]);
  return apply(original, self, [id]);
};

function denyPosition(onError: unknown): void {
  const denial = { code: { value: 1 }, message: { value: "User denied Geolocation" } };
  if (typeof onError === "function") onError(Object.create(GeolocationPositionError.prototype, denial));
}
