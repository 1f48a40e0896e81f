// Work that the browser does for a page and then reports: storage, cryptography, decoding, scheduled tasks.

import { type Around, after, apply, defer, listen, prototypeOf, Tags, wrap, wrapSetter } from "./builtins";
import { bindCause, carry, currentCause, enter, isOwn, track } from "./causes";

const PROMISED: [owner: object | undefined, name: string, methods: string][] = [
  [
    prototypeOf("SubtleCrypto"),
    "cryptography",
    "encrypt decrypt sign verify digest generateKey deriveKey deriveBits importKey exportKey wrapKey unwrapKey",
  ],
  [prototypeOf("Blob"), "reading a file", "text arrayBuffer bytes"],
  [prototypeOf("CacheStorage"), "the page's cache", "open match keys has delete"],
  [prototypeOf("Cache"), "the page's cache", "match matchAll keys put delete"],
  [prototypeOf("HTMLImageElement"), "an image", "decode"],
  [prototypeOf("OffscreenCanvas"), "an image", "convertToBlob"],
  [window, "an image", "createImageBitmap"],
  [globalThis.WebAssembly, "WebAssembly", "compile instantiate compileStreaming instantiateStreaming"],
];

const awaitedImages = new Tags<boolean>();

export function installJobs(): void {
  for (const [owner, name, methods] of PROMISED) {
    for (const method of methods.split(" ")) wrap(owner, method, promising(name));
  }
  for (const method of ["postTask", "yield"]) wrap(prototypeOf("Scheduler"), method, schedulingTask);
  const opening = after((_, __, request) => untilEvent(request, "IndexedDB", ["success", "error", "blocked"]));
  for (const method of ["open", "deleteDatabase"]) wrap(prototypeOf("IDBFactory"), method, opening);
  wrap(
    prototypeOf("IDBDatabase"),
    "transaction",
    after((_, __, transaction) => untilEvent(transaction, "IndexedDB", ["complete", "abort"])),
  );
  const readingFile = after((fileReader) => untilEvent(fileReader, "reading a file", ["loadend"]));
  for (const method of ["readAsText", "readAsDataURL", "readAsArrayBuffer", "readAsBinaryString"]) {
    wrap(prototypeOf("FileReader"), method, readingFile);
  }
  wrap(HTMLCanvasElement.prototype, "toBlob", encodingCanvas);
  wrapSetter(HTMLImageElement.prototype, "src", after(loadImage));
}

/** Notes that the page wants to know when something has loaded. */
export function noteLoadListener(target: unknown): void {
  if ((target as Element | undefined)?.localName === "img") awaitedImages.set(target, true);
}

function promising(name: string): Around {
  return (original, self, args) => {
    const cause = currentCause();
    return carry(apply(original, self, args), cause, track(cause, { kind: "job", name }));
  };
}

const schedulingTask: Around = (original, self, args) => {
  const [cause, callback] = [currentCause(), args[0]];
  const delay = (args[1] as { delay?: number } | undefined)?.delay ?? 0;
  if (typeof callback === "function") {
    args[0] = (): unknown => {
      finish();
      enter(cause);
      return callback();
    };
  }
  const task = apply(original, self, args);
  const finish = track(cause, delay > 0 ? { kind: "timer", delay } : { kind: "task" });
  return carry(task, cause, finish);
};

const encodingCanvas: Around = (original, self, args) => {
  const [cause, callback] = [currentCause(), args[0]];
  if (typeof callback !== "function") return apply(original, self, args);
  args[0] = (blob: unknown): unknown => {
    finish();
    enter(cause);
    return callback(blob);
  };
  apply(original, self, args);
  const finish = track(cause, { kind: "job", name: "an image" });
  return undefined;
};

function untilEvent(target: unknown, name: string, types: string[]): void {
  const cause = currentCause();
  bindCause(target, cause);
  if (!isOwn(cause)) return;
  const finish = track(cause, { kind: "job", name });
  for (let i = 0; i < types.length; i++) listen(target, types[i] as string, finish);
}

/** An image matters only if the page listens for it, which it may begin to do right after it gives the address. */
function loadImage(target: unknown): void {
  const [image, cause] = [target as HTMLImageElement, currentCause()];
  if (!isOwn(cause)) return;
  defer(() => {
    const listened = image.onload || awaitedImages.get(image);
    if (!listened || image.complete || image.loading === "lazy") return;
    const finish = track(cause, { kind: "image" });
    listen(image, "load", finish);
    listen(image, "error", finish);
  });
}
