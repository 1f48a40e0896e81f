// The hook's line to the driver, for what cannot wait until the extractor asks. driver/hook.go is its other end.

import { listen, quote } from "./builtins";

/** What the driver wants of the hook. With none, the page behaves as it would for a person. */
export type Duty = "prompts" | "submits" | "lists";

type Report = "app" | "passkey" | "print" | "permission" | "chooser" | "submit" | "awaited" | "probe";
type Order = (detail: string) => boolean;

let send: ((payload: string) => void) | undefined;
let duties = ["prompts"];
let dutiesChanged: (() => void) | undefined;
const orders = new Map<string, Order>();

export function installLine(channel: string): void {
  send = Reflect.get(window, channel);
  Reflect.deleteProperty(window, channel);
  onOrder("duties", (names) => {
    duties = names.split(",");
    dutiesChanged?.();
    return true;
  });
}

/** Listens for orders. One that could not be carried out is canceled. */
export function listenToDriver(channel: string): void {
  listen(window, `${channel}!`, hearOrder);
}

function hearOrder(event: Event): void {
  const [name = "", detail = ""] = (event as CustomEvent<string>).detail.split(" ");
  if (!orders.get(name)?.(detail)) event.preventDefault();
}

export function onOrder(name: string, order: Order): void {
  orders.set(name, order);
}

export function onDuties(changed: () => void): void {
  dutiesChanged = changed;
}

/** With no line, nothing may be kept from the browser, since nobody would hear of it. */
export function hasDuty(duty: Duty): boolean {
  return send !== undefined && duties.includes(duty);
}

export function report(kind: Report, text = "", id = 0): void {
  const maxText = 4000;
  send?.(`{"kind":"${kind}","text":${quote(text.slice(0, maxText))},"id":${id}}`);
}
