import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { app, host } from "./page.js";

const paragraphs = Array.from({ length: 500 }, (_, i) => `<p>Line ${i + 1} has <strong>bold</strong> words.</p>`);
const editor = new Editor({
  element: host,
  extensions: [StarterKit],
  content: paragraphs.join(""),
  editorProps: { attributes: { "aria-label": "Story" } },
});
app.text = () => editor.getHTML();
