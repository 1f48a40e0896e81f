import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";
import css from "@xterm/xterm/css/xterm.css";
import { addStyle, app, host, option } from "./page.js";

addStyle(css);
const terminal = new Terminal({ rows: 20, cols: 80 });
terminal.open(host);
if (option("webgl")) terminal.loadAddon(new WebglAddon());
terminal.write("Welcome\r\n$ ");

// Like a shell's, the answers come by a way that cannot be traced to the keys.
const shell = new Worker(
  URL.createObjectURL(
    new Blob([
      `onmessage = ({ data }) => {
        const [command, argument] = data.split(" ");
        const answer = (lines) => postMessage(lines.map((line) => line + "\\r\\n").join("") + "$ ");
        if (command === "seq") answer(Array.from({ length: argument }, (_, i) => "number " + (i + 1)));
        else if (command === "sleep") setTimeout(answer, argument, ["woke up"]);
        else if (command === "repeat") answer(["ab".repeat(argument)]);
        else if (command !== "hang") answer([command + ": not found"]);
      }`,
    ]),
  ),
);
shell.onmessage = ({ data }) => terminal.write(data);

let line = "";
app.commands = [];
terminal.onData((keys) => {
  for (const key of keys) {
    terminal.write(key === "\r" ? "\r\n" : key);
    if (key !== "\r") {
      line += key;
      continue;
    }
    app.commands.push(line);
    shell.postMessage(line);
    line = "";
  }
});
