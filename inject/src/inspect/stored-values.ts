// Values of IndexedDB as a storage-state file holds them: as they are if JSON can, and otherwise with tags.

const ARRAY_TYPES = {
  i8: Int8Array,
  ui8: Uint8Array,
  ui8c: Uint8ClampedArray,
  i16: Int16Array,
  ui16: Uint16Array,
  i32: Int32Array,
  ui32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
  bi64: BigInt64Array,
  bui64: BigUint64Array,
};

/** Thrown for what the format has no tag for, such as a Blob or a CryptoKey. */
export class Unwritable extends Error {}

interface Tagged {
  v?: string;
  d?: string;
  bi?: string;
  r?: { p: string; f: string };
  e?: { n: string; m: string; s: string };
  ta?: { k: keyof typeof ARRAY_TYPES; b: string };
  ab?: { b: string };
  ref?: number;
  // Earlier versions of Playwright write lists and objects in this way.
  a?: unknown[];
  o?: { k: string; v: unknown }[];
}

const isPlainObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

const isJsonScalar = (value: unknown): boolean =>
  typeof value === "string" || typeof value === "boolean" || (Number.isFinite(value) && !Object.is(value, -0));

export function fitsJson(value: unknown, met = new Set<unknown>()): boolean {
  if (value === null || isJsonScalar(value)) return true;
  if (met.has(value) || !(Array.isArray(value) || isPlainObject(value))) return false;
  met.add(value);
  return (Array.isArray(value) ? [...value] : Object.values(value)).every((part) => fitsJson(part, met));
}

/** Containers are numbered from 1 as they are met, so that a second mention can refer to the first. */
export function withTags(value: unknown, numbers = new Map<unknown, number>()): unknown {
  if (isJsonScalar(value)) return value;
  if (numbers.has(value)) return { ref: numbers.get(value) };
  const container = (tag: string, parts: unknown[]): unknown[] => {
    numbers.set(value, numbers.size + 1);
    return [tag, ...parts.map((part) => withTags(part, numbers))];
  };
  if (Array.isArray(value)) return container("a", [...value]);
  if (isPlainObject(value)) return container("o", Object.entries(value).flat());
  if (value instanceof Map) return container("m", [...value].flat());
  if (value instanceof Set) return container("s", [...value]);
  return tagged(value);
}

function tagged(value: unknown): Tagged {
  if (typeof value === "bigint") return { bi: `${value}` };
  if (typeof value !== "object" || value === null) return { v: Object.is(value, -0) ? "-0" : `${value}` };
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack ?? "" } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(new Uint8Array(value)) } };
  const kind = Object.entries(ARRAY_TYPES).find(([, type]) => value instanceof type)?.[0];
  if (!kind || !ArrayBuffer.isView(value)) throw new Unwritable();
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return { ta: { k: kind as keyof typeof ARRAY_TYPES, b: toBase64(bytes) } };
}

export function fromTags(written: unknown, containers: unknown[] = []): unknown {
  if (typeof written !== "object" || written === null) return written;
  if (Array.isArray(written)) return containerFrom(written, containers);
  const { a, o, ref } = written as Tagged;
  if (a) return containerFrom(["a", ...a], containers);
  if (o) return containerFrom(["o", ...o.flatMap(({ k, v }) => [k, v])], containers);
  return ref ? containers[ref - 1] : leafFrom(written);
}

function containerFrom([tag, ...parts]: unknown[], containers: unknown[]): unknown {
  const made = tag === "a" ? [] : tag === "s" ? new Set() : tag === "m" ? new Map() : {};
  containers.push(made);
  const read = parts.map((part) => fromTags(part, containers));
  for (const [i, part] of read.entries()) {
    if (Array.isArray(made)) made.push(part);
    else if (made instanceof Set) made.add(part);
    else if (i % 2 === 0) continue;
    else if (made instanceof Map) made.set(read[i - 1], part);
    else Object.defineProperty(made, `${read[i - 1]}`, { value: part, enumerable: true, configurable: true });
  }
  return made;
}

function leafFrom({ v, d, bi, r, e, ta, ab }: Tagged): unknown {
  if (v !== undefined) return v === "undefined" ? undefined : v === "null" ? null : Number(v);
  if (d !== undefined) return new Date(d ?? Number.NaN);
  if (bi !== undefined) return BigInt(bi);
  if (r) return new RegExp(r.p, r.f);
  if (e) return Object.assign(new Error(e.m), { name: e.n, stack: e.s });
  if (ta) return new ARRAY_TYPES[ta.k](fromBase64(ta.b));
  if (ab) return fromBase64(ab.b);
  throw new Error("A value has a tag that this agentweb does not know");
}

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (const byte of bytes) binary += String.fromCharCode(byte);
  return btoa(binary);
}

function fromBase64(text: string): ArrayBuffer {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;
}
