import "./probe.js";

// What the tests judge by: the values that the application holds, and those that its form last sent.
const app = { pages: [], values: {}, sent: null, drawn, moveOn, reaches };
window.app = app;

const nextFrame = () => new Promise(requestAnimationFrame);

async function drawn() {
  while (!document.querySelector("form")) await nextFrame();
  await nextFrame();
  const ending = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
  await Promise.allSettled(ending.map(({ finished }) => finished));
}

// Some widgets commit a value when they lose focus, and others drop it then.
async function moveOn() {
  document.activeElement.blur();
  await nextFrame();
  await drawn();
}

// Waits for a state, but no longer than given. The test then compares for itself.
async function reaches({ values, sent }, milliseconds) {
  const holds = ([name, value]) => JSON.stringify(app.values[name]) === JSON.stringify(value);
  const reached = () => Object.entries(values).every(holds) && Boolean(sent) === Boolean(app.sent);
  const deadline = performance.now() + milliseconds;
  while (!reached() && performance.now() < deadline) await nextFrame();
}

export function record(name, value) {
  app.values[name] = JSON.parse(JSON.stringify(value ?? null));
}

export function send(values = app.values) {
  app.sent = structuredClone(values);
}

export function onSubmit(event) {
  event.preventDefault();
  send();
}

// Of a library's pages, the address chooses one with ?page=.
export function choosePage(pages) {
  app.pages = Object.keys(pages);
  return pages[new URLSearchParams(location.search).get("page") ?? app.pages[0]];
}

export function addStyle(css) {
  const style = document.createElement("style");
  style.textContent = css;
  document.head.append(style);
}

addStyle(`
  body { font-family: sans-serif; }
  #app { width: 520px; margin: 24px auto; }
  .stack { display: flex; flex-direction: column; gap: 18px; }
`);
