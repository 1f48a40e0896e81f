// The bytes of a PDF that Chrome shows. Its viewer has them even when the address would not give them again.

import type { FilePart, FileRequest } from "../protocol";

const PART_BYTES = 3 << 20;
const VIEWER_BLOCK_BYTES = 16_000_000;
const CHARACTERS_AT_ONCE = 0x8000;
const KEPT = Symbol.for("agentweb.pdf");

/** The parts of Chrome's own viewer that are used. They are no public interface, so any may be missing. */
interface Viewer extends Element {
  loadState_?: string;
  docLength_?: number;
  showPasswordDialog_?: boolean;
  pluginController_?: { getSaveDataBlock?: (kind: string, offset: number, size: number) => Promise<Block> };
}

interface Block {
  dataToSave: ArrayBuffer;
  totalFileSize: number;
}

export async function viewedFile(request: FileRequest): Promise<FilePart> {
  const viewer = document.querySelector<Viewer>("pdf-viewer");
  if (viewer?.showPasswordDialog_) return { state: "locked" };
  if (!viewer?.matches(":defined") || viewer.loadState_ === "loading") return { state: "loading" };
  if (viewer.loadState_ !== "success") return { state: "failed" };
  const part = await partOf(request, () => copyIn(viewer, request.maxBytes));
  return { ...part, pages: viewer.docLength_ };
}

/** The first block is asked for with no size, and tells that of the file. */
async function copyIn(viewer: Viewer, maxBytes: number): Promise<ArrayBuffer | undefined> {
  const blocks: ArrayBuffer[] = [];
  for (let taken = 0, size = 0; taken === 0 || (taken < size && taken <= maxBytes); ) {
    const wanted = Math.min(size - taken, VIEWER_BLOCK_BYTES);
    const block = await viewer.pluginController_?.getSaveDataBlock?.("ORIGINAL", taken, wanted);
    if (!block?.dataToSave.byteLength) return undefined;
    blocks.push(block.dataToSave);
    taken += block.dataToSave.byteLength;
    size ||= block.totalFileSize;
  }
  return new Blob(blocks).arrayBuffer();
}

export function fetchedFile(request: FileRequest): Promise<FilePart> {
  return partOf(request, async () => {
    const response = await fetch(location.href, { cache: "force-cache" });
    if (!response.ok || !response.body) return undefined;
    let size = 0;
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, into): void {
        into.enqueue(chunk);
        size += chunk.length;
        if (size > request.maxBytes) into.terminate();
      },
    });
    return new Response(response.body.pipeThrough(bounded)).arrayBuffer();
  });
}

/** The file is kept on the window until its last part has been taken. */
async function partOf(request: FileRequest, load: () => Promise<ArrayBuffer | undefined>): Promise<FilePart> {
  const keeper = window as { [KEPT]?: ArrayBuffer };
  const file = request.offset > 0 ? keeper[KEPT] : await load().catch(() => undefined);
  delete keeper[KEPT];
  if (!file?.byteLength) return { state: "failed" };
  if (file.byteLength > request.maxBytes) return { state: "large" };
  const bytes = new Uint8Array(file).subarray(request.offset, request.offset + PART_BYTES);
  if (request.offset + bytes.length < file.byteLength) keeper[KEPT] = file;
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHARACTERS_AT_ONCE) {
    binary += String.fromCharCode(...bytes.subarray(at, at + CHARACTERS_AT_ONCE));
  }
  return { state: "ready", data: btoa(binary), size: file.byteLength };
}
