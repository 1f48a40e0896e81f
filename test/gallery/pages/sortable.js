import Sortable from "sortablejs";
import { addStyle, record } from "./app.js";
import { mount } from "./plain-form.js";

addStyle(`
  ul { list-style: none; margin: 0; padding: 8px; min-height: 48px; background: whitesmoke; }
  li { padding: 12px; margin: 4px 0; border: 1px solid silver; background: white; }
  .handle { cursor: grab; margin-right: 12px; }
  .board { display: grid; grid-template-columns: 1fr 1fr 1fr; gap: 12px; }
  .scrolls { height: 260px; overflow-y: auto; }
`);

const steps = ["Plan", "Build", "Test", "Ship"];
const tracks = [..."ABCDEFGHIJKLMNOPQRST"];

function list(id, items, { prefix = "", className = "" } = {}) {
  const rows = items.map((item) => `<li data-id="${item}">${prefix}${item}</li>`);
  return `<ul id="${id}" class="${className}">${rows.join("")}</ul>`;
}

function sortable(html, options) {
  const start = () => {
    for (const element of document.querySelectorAll("ul")) {
      const onSort = () => record(element.id, instance.toArray());
      const instance = Sortable.create(element, { animation: 150, onSort, ...options });
      onSort();
    }
  };
  return { html, start };
}

mount({
  list: sortable(list("steps", steps)),
  pointer: sortable(list("steps", steps), { forceFallback: true }),
  handle: sortable(list("steps", steps, { prefix: `<span class="handle">☰</span>` }), { handle: ".handle" }),
  hold: sortable(list("steps", steps), { delay: 400 }),
  long: sortable(list("tracks", tracks, { prefix: "Track ", className: "scrolls" })),
  board: sortable(
    `<div class="board">
      <section><h2>To do</h2>${list("todo", ["Plan", "Build"])}</section>
      <section><h2>Doing</h2>${list("doing", ["Test", "Ship"])}</section>
      <section><h2>Done</h2>${list("done", [])}</section>
    </div>`,
    { group: "board" },
  ),
});
