import { editor } from "monaco-editor/editor/editor.api.js";
import css from "../node_modules/monaco-editor/min/vs/editor/editor.main.css";
import { addStyle, app, code, host, option } from "./page.js";

addStyle(css);
// Nothing here needs the worker's answers.
window.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob([]))) };
host.style.height = "400px";
const view = editor.create(host, { value: code, ariaLabel: "Source", readOnly: Boolean(option("locked")) });
app.text = () => view.getValue();
