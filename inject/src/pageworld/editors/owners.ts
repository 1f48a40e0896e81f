// From the listeners of an element to the objects that own them, and on to all that those refer to.

const MAX_OBJECTS = 300_000;

/** The name of a global list to which the driver's breakpoints add, and then the type and function of each listener. */
export type Listeners = [string, ...(string | EventListener)[]];

function ownersOf([list, ...listeners]: Listeners): unknown[] {
  const [owners, globals] = [[] as unknown[], window as unknown as Record<string, unknown>];
  globals[list] = owners;
  for (let i = 0; i < listeners.length; i += 2) {
    const type = listeners[i] as string;
    // Letting go of Shift is the key event that asks least of an editor.
    const event = type === "keyup" ? new KeyboardEvent(type, { key: "Shift", keyCode: 16 }) : new MouseEvent(type);
    try {
      (listeners[i + 1] as EventListener).call(undefined, event);
    } catch {
      // Its owner is known by then.
    }
  }
  delete globals[list];
  return owners;
}

/** Reads no getter, since one could run anything. */
function partsOf(object: object): unknown[] {
  if (object instanceof Map || object instanceof Set) return [...object.values()];
  if (object instanceof Node || object instanceof Window || ArrayBuffer.isView(object)) return [];
  return Array.isArray(object)
    ? object
    : Object.values(Object.getOwnPropertyDescriptors(object)).map((one) => one.value);
}

/** The nearest come first. */
export function* objectsBehind(listeners: Listeners): Generator<object> {
  const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
  const found = new Set(ownersOf(listeners).filter(isObject));
  for (const object of found) {
    yield object;
    try {
      if (found.size < MAX_OBJECTS) for (const part of partsOf(object)) if (isObject(part)) found.add(part);
    } catch {
      // It is a window of another origin, or a proxy.
    }
  }
}
