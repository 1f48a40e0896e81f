// Holds each form's submit event, whatever caused it, until the person has approved it.

import { after, listen, parseAddress, wrap } from "./builtins";
import { hasDuty, onOrder, report } from "./line";

const MAX_HELD = 20;

const held = new Map<number, () => boolean>();
let lastId = 0;
/** Set for a submission that has been approved already. */
let approved = false;

export function installSubmits(): void {
  // The event does not leave a shadow root.
  const listenInRoot = after((_, __, root) => hasDuty("submits") && listen(root, "submit", hold));
  wrap(Element.prototype, "attachShadow", listenInRoot);
  onOrder("approve", (given) => {
    approved = given === "true";
    return true;
  });
  onOrder("submit", (id) => {
    const resume = held.get(Number(id));
    held.delete(Number(id));
    return resume?.() ?? false;
  });
}

export function listenForSubmits(): void {
  listen(window, "submit", hold);
}

const passed = new WeakSet<Event>();

function hold(event: Event): void {
  const form = event.target;
  if (!hasDuty("submits") || !(form instanceof HTMLFormElement) || passed.has(event)) return;
  if (approved) {
    approved = false;
    passed.add(event);
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
  held.set(++lastId, () => sendAgain(form, event));
  held.delete(lastId - MAX_HELD);
  report("submit", addressOf(form, (event as SubmitEvent).submitter), lastId);
}

/** Returns false if the form is gone, or no longer valid. */
function sendAgain(form: HTMLFormElement, event: Event): boolean {
  if (!form.isConnected) return false;
  const { submitter } = event as SubmitEvent;
  approved = true;
  // A form's fields hide its own members of the same name.
  if (event.isTrusted) HTMLFormElement.prototype.requestSubmit.call(form, submitter?.isConnected ? submitter : null);
  else form.dispatchEvent(new SubmitEvent("submit", event));
  const sent = !approved;
  approved = false;
  return sent;
}

function addressOf(form: HTMLFormElement, submitter: HTMLElement | null | undefined): string {
  const action = submitter?.getAttribute("formaction") ?? Element.prototype.getAttribute.call(form, "action");
  return parseAddress(action || location.href)?.href ?? "";
}
