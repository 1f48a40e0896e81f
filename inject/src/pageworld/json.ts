// JSON for any value. The page may have replaced JSON and the methods of arrays, so neither is used.

/** In place of longer output there is none. driver.MaxValue is the same. */
const MAX_CHARACTERS = 5_000_000;
const MAX_DEPTH = 20;

interface Ancestry {
  value: object;
  outer: Ancestry | undefined;
  depth: number;
}

export function toJson(root: unknown): string {
  let out = "";

  const writeList = (list: Iterable<unknown>, ancestry: Ancestry): void => {
    let separator = "";
    out += "[";
    for (const entry of list) {
      if (out.length > MAX_CHARACTERS) return;
      out += separator;
      separator = ",";
      write(entry ?? null, ancestry);
    }
    out += "]";
  };

  const writeFields = (object: object, ancestry: Ancestry): void => {
    let separator = "";
    out += "{";
    for (const key in object) {
      if (out.length > MAX_CHARACTERS) return;
      const field = read(object, key);
      if (field === undefined || typeof field === "function") continue;
      out += `${separator}${quote(key)}:`;
      separator = ",";
      write(field, ancestry);
    }
    out += "}";
  };

  const write = (value: unknown, outer: Ancestry | undefined): void => {
    const plain = scalar(value) ?? (outer && limit(value as object, outer));
    if (plain !== undefined) {
      out += plain;
      return;
    }
    const object = value as { toJSON?: () => unknown };
    const ancestry = { value: object, outer, depth: (outer?.depth ?? 0) + 1 };
    if (Symbol.iterator in object && !(value instanceof CSSStyleDeclaration)) {
      writeList(object as Iterable<unknown>, ancestry);
    } else if (typeof object.toJSON === "function") write(object.toJSON(), ancestry);
    else writeFields(object, ancestry);
  };

  write(root, undefined);
  return out.length > MAX_CHARACTERS ? "" : out;
}

function scalar(value: unknown): string | undefined {
  if (value === undefined || value === null || typeof value === "boolean") return `${value}`;
  if (typeof value === "number") return value - value === 0 ? `${value}` : quote(`${value}`);
  if (typeof value === "function") return quote(`function ${value.name}`);
  if (typeof value !== "object" || value instanceof Error || value instanceof RegExp) return quote(String(value));
  if (value instanceof Element) return quote(`<${value.localName}${value.id ? ` id=${value.id}` : ""}>`);
  if (value instanceof Node) return quote(value.nodeValue ?? value.nodeName);
  return (value as Window).window === value ? quote("window") : undefined;
}

function limit(value: object, outer: Ancestry): string | undefined {
  for (let up: Ancestry | undefined = outer; up; up = up.outer) if (up.value === value) return quote("(circular)");
  return outer.depth >= MAX_DEPTH ? quote("(too deep)") : undefined;
}

function read(object: object, key: string): unknown {
  try {
    return (object as Record<string, unknown>)[key];
  } catch (error) {
    return error;
  }
}

function quote(text: string): string {
  const escaped = text.substring(0, MAX_CHARACTERS + 1).replace(/["\\]|[^ -\uffff]/g, (character) => {
    if (character === "\n") return "\\n";
    return character < " " ? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}` : `\\${character}`;
  });
  return `"${escaped}"`;
}
