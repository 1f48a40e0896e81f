// The script of the live view's page, which runs in the person's browser and not in the agent's.

import { Connection } from "./connection";
import { personControls, showCalls, showNotice, showPicture, showScene, showState } from "./display";
import { parts } from "./elements";
import { listenToKeys } from "./keyboard";
import type { Gesture } from "./messages";
import { Pointer } from "./pointer";

const connection = new Connection({
  update({ scene, calls, notice }) {
    if (scene) showScene(scene);
    if (calls) showCalls(calls);
    if (notice) showNotice(notice);
  },
  picture: showPicture,
  lost: () => showState("lost"),
  ended: () => showState("ended"),
});
const send = (gesture: Gesture): void => connection.send(gesture);

function admits(event: Event): boolean {
  const presses = event.type === "pointerdown";
  if (presses && document.body.dataset.state === "agent") showNotice("Choose Take control to use the page.");
  if (!personControls()) return false;
  if (presses && (event as PointerEvent).pointerType !== "touch") parts.keys.focus();
  // What a phone's keyboard is still composing belongs in the field that had the focus.
  else if (presses && parts.keys.value.trim()) parts.keys.blur();
  return true;
}

new Pointer(parts.screen, send).listen(admits);
listenToKeys(parts.keys, send, showNotice);

parts.take.onclick = () => send({ type: "take" });
parts.give.onclick = parts.done.onclick = () => send({ type: "answer", accept: true });
parts.cancel.onclick = () => send({ type: "answer", accept: false });
parts.back.onclick = () => send({ type: "back" });
parts.reload.onclick = () => send({ type: "reload" });
parts.fit.onclick = () => send({ type: "resize", width: parts.stage.clientWidth, height: parts.stage.clientHeight });
parts.keyboard.onclick = () => parts.keys.focus();
parts.tabs.onchange = () => send({ type: "tab", text: parts.tabs.value });
parts.dismiss.onclick = () => send({ type: "dialog", accept: false, text: "" });
parts.question.onsubmit = (event) => {
  event.preventDefault();
  send({ type: "dialog", accept: true, text: parts.reply.value });
};

connection.open();
