import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { app, host } from "./page.js";

host.innerHTML = `<div contenteditable="true" role="textbox" aria-label="Story"></div>`;
const editor = createEditor();
editor.setRootElement(host.firstChild);
registerRichText(editor);
editor.update(() => {
  for (let line = 1; line <= 500; line++) {
    const runs = [`Line ${line} has `, "bold", " words."].map((text) => $createTextNode(text));
    runs[1].toggleFormat("bold");
    $getRoot().append($createParagraphNode().append(...runs));
  }
});

const runHtml = ({ text, format }) => (format ? `<strong>${text}</strong>` : text);
const paragraphHtml = ({ children }) => `<p>${children.map(runHtml).join("")}</p>`;
app.text = () => editor.getEditorState().toJSON().root.children.map(paragraphHtml).join("");
