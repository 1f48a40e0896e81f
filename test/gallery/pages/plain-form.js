import { addStyle, choosePage, onSubmit, record } from "./app.js";

addStyle("label { display: block; }");

// Shows the chosen page's html in a form, between two text fields, and then runs its start.
export function mount(pages) {
  const page = choosePage(pages);
  document.getElementById("app").innerHTML = `
    <form class="stack">
      <label>Name <input name="name"></label>
      ${page.html}
      <label>Notes <input name="notes"></label>
      <button>Save</button>
    </form>`;
  const form = document.querySelector("form");
  form.addEventListener("submit", onSubmit);
  for (const name of ["name", "notes"]) {
    record(name, "");
    form.elements[name].addEventListener("input", (event) => record(name, event.target.value));
  }
  page.start();
}
