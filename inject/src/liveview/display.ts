// Draws what the server says. All of it goes in as text, since pages and the agent wrote it.

import { parts } from "./elements";
import type { Call, Control, Scene } from "./messages";

type State = Control | "lost" | "ended";

const NOTICE_MS = 6000;
const WORDS: Record<State, [headline: string, message: string]> = {
  agent: ["The agent is in control", "You are watching."],
  taken: ["You are in control", "The agent cannot act until you hand back."],
  hand_over: ["You are in control", ""],
  pick: ["Click an element", ""],
  lost: ["Connection lost", "The picture is old, and nothing that you do reaches the page. Trying again…"],
  ended: ["The session has ended", "Ask the agent for a new address."],
};

let shownScene: Scene | undefined;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;
let drawing = Promise.resolve();

export function personControls(): boolean {
  return document.body.classList.contains("controls");
}

export function showState(state: State, request = ""): void {
  const controls = state === "taken" || state === "hand_over" || state === "pick";
  const gained = controls && !personControls();
  const [headline, message] = WORDS[state];
  document.body.dataset.state = state;
  document.body.classList.toggle("controls", controls);
  document.title = `${request ? "The agent needs you" : headline} · agentweb`;
  parts.headline.textContent = headline;
  parts.message.textContent = request ? `The agent asks: ${request}` : message;
  parts.take.hidden = state !== "agent";
  parts.give.hidden = state !== "taken";
  parts.done.hidden = state !== "hand_over";
  parts.cancel.hidden = state !== "hand_over" && state !== "pick";
  parts.fit.hidden = parts.keyboard.hidden = !controls || state === "pick";
  for (const part of [parts.back, parts.reload, parts.tabs, parts.keys, parts.reply, parts.dismiss, parts.accept]) {
    part.disabled = !controls || state === "pick";
  }
  if (gained) welcome();
}

function welcome(): void {
  parts.notice.hidden = true;
  const isTiny = parts.screen.width > 2 * parts.stage.clientWidth;
  if (isTiny && !parts.fit.hidden) showNotice("Choose Fit page to see the page at this window's size.");
  // On a phone this would open the keyboard over the page.
  if (matchMedia("(pointer: fine)").matches) parts.keys.focus();
}

export function showScene(scene: Scene): void {
  showState(scene.control, scene.message);
  const url = URL.parse(scene.url);
  const isWeb = url?.protocol === "https:" || url?.protocol === "http:";
  parts.origin.textContent = isWeb ? url.origin.replace("https://", "") : "";
  parts.path.textContent = isWeb ? url.pathname + url.search : scene.url;
  parts.tabs.replaceChildren(
    ...scene.tabs.map(({ id, title }) => new Option(title || id, id, false, id === scene.shown)),
  );
  parts.tabs.hidden = scene.tabs.length < 2;
  if (scene.shown !== shownScene?.shown || scene.crashed) parts.screen.hidden = true;
  parts.empty.textContent = emptyWords(scene);
  parts.empty.hidden = !parts.screen.hidden;
  showDialog(scene.dialog);
  shownScene = scene;
}

function emptyWords({ shown, crashed }: Scene): string {
  if (crashed) return "The page has crashed.";
  return shown ? "Waiting for the page's picture…" : "The agent has no page open.";
}

function showDialog(dialog: Scene["dialog"]): void {
  const isNew = dialog?.message !== shownScene?.dialog?.message;
  parts.question.hidden = !dialog;
  parts.reply.hidden = dialog?.type !== "prompt";
  parts.asks.textContent = dialog?.message ?? "";
  if (dialog && isNew) parts.reply.value = dialog.default;
}

export function showPicture(jpeg: Blob): void {
  const { shown } = shownScene ?? {};
  const draw = async (): Promise<void> => {
    const picture = await createImageBitmap(jpeg).catch(() => undefined);
    if (!picture || shown !== shownScene?.shown) return;
    const { screen } = parts;
    [screen.width, screen.height] = [picture.width, picture.height];
    parts.stage.style.setProperty("--ratio", String(picture.width / picture.height));
    screen.getContext("2d")?.drawImage(picture, 0, 0);
    picture.close();
    screen.hidden = false;
    parts.empty.hidden = true;
  };
  drawing = drawing.then(draw);
}

export function showNotice(text: string): void {
  parts.notice.textContent = text;
  parts.notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    parts.notice.hidden = true;
  }, NOTICE_MS);
}

/** The newest comes first, so it shows with no scrolling. */
export function showCalls(calls: Call[]): void {
  parts.calls.replaceChildren(...calls.toReversed().map(lineOf));
}

function lineOf({ at, tool, details, outcome, sent }: Call): HTMLElement {
  const line = document.createElement("li");
  const add = (tag: string, text: string, className = ""): void => {
    line.append(Object.assign(document.createElement(tag), { textContent: text, className }));
  };
  const failed = outcome !== "ok" && outcome !== "running";
  add("b", tool);
  add("span", outcome === "ok" ? "" : outcome.replaceAll("_", " "), `outcome ${failed ? "failed" : outcome}`);
  add("time", new Date(at).toLocaleTimeString([], { hourCycle: "h23" }));
  if (details) add("p", details);
  for (const write of sent ?? []) add("p", `Sent ${write}`, "sent");
  return line;
}
