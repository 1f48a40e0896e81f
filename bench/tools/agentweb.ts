import { resolve } from "node:path";
import { browser } from "../machine";
import { type Launch, Server } from "./server";
import type { Field, Result, Target } from "./tool";

export const binary = resolve("bin/agentweb");
export const LAUNCH = ["--isolated", "--headless", "--executable-path", browser];
const TAGS = { button: "btn", textbox: "inp", combobox: "sel", checkbox: "chk" };

export class Agentweb extends Server {
  constructor(
    private readonly args = ["--brief", ...LAUNCH],
    private readonly command = binary,
  ) {
    super();
  }

  protected launch(): Launch {
    return { command: this.command, args: ["mcp", ...this.args] };
  }

  async open(url: string, result: Result) {
    await this.see(result, await this.call("navigate", { url }));
  }

  async click(target: Target, result: Result) {
    await this.see(result, await this.call("click", { eid: await this.eid(target) }));
  }

  async enter(target: Target, text: string, result: Result) {
    await this.see(result, await this.call("type", { eid: await this.eid(target), text, submit: true }));
  }

  async submit(wanted: Field[], _button: Target, result: Result) {
    const fields = [];
    for (const field of wanted) fields.push({ eid: await this.eid(field), value: field.value });
    await this.see(result, await this.call("fill_form", { fields, submit: true }));
  }

  async lookUp(url: string, result: Result) {
    await this.call("navigate", { url, response: "none" });
    await this.see(result, await this.call("find", { label: result.clues[0] }));
  }

  protected async lookAgain(result: Result) {
    const waited = await this.call("wait", { text: result.clues[0] });
    return result.isIn(waited) ? waited : this.call("find", { label: result.clues[0] });
  }

  /** What the budget left out of a state costs a call to find. */
  private async eid(target: Target): Promise<string> {
    const row = target.row ? `${target.row}[^\\n]*?` : "";
    const pattern = new RegExp(`${row}<${TAGS[target.role]} id="([^"]+)"[^>]*>${target.name}<`);
    if (!this.recall(pattern)) await this.call("find", { label: target.row ?? target.name });
    return this.need(this.recall(pattern), target);
  }
}
