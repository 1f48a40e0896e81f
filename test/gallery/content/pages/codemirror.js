import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { app, code, host, option } from "./page.js";

const view = new EditorView({
  parent: host,
  doc: code,
  extensions: [
    lineNumbers(),
    javascript(),
    closeBrackets(),
    keymap.of(defaultKeymap),
    EditorState.readOnly.of(Boolean(option("locked"))),
    EditorView.contentAttributes.of({ "aria-label": "Source" }),
    EditorView.theme({ "&": { height: "400px" } }),
  ],
});
app.text = () => view.state.doc.toString();
