import { Fragment, useLayoutEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { choosePage, onSubmit, record } from "./app.js";

// useState whose value the tests can read. toPlain turns a library's own type into JSON.
export function useValue(name, initial, toPlain = (value) => value) {
  const [value, setValue] = useState(initial);
  useLayoutEffect(() => record(name, toPlain(value)));
  return [value, setValue];
}

function PlainText({ label, value, onChange }) {
  return (
    <label>
      {label} <input value={value} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}

function Form({ Page, Text, Button }) {
  const [name, setName] = useValue("name", "");
  const [notes, setNotes] = useValue("notes", "");
  return (
    <form className="stack" onSubmit={onSubmit}>
      <Text label="Name" value={name} onChange={setName} />
      <Page />
      <Text label="Notes" value={notes} onChange={setNotes} />
      <Button type="submit">Save</Button>
    </form>
  );
}

// Shows the chosen page in a form, between two text fields.
export function mount(pages, { Provider = Fragment, Text = PlainText, Button = "button" } = {}) {
  createRoot(document.getElementById("app")).render(
    <Provider>
      <Form Page={choosePage(pages)} Text={Text} Button={Button} />
    </Provider>,
  );
}
