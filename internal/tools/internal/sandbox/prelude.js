// Gives a script its globals, and runs it. Its value is the script's result as JSON.
(body, setting, call, log) => {
  const MAX_LOGS = 50;
  // Far more than is shown, so that a secret is masked before it is cut.
  const MAX_LOG = 20_000;
  const { Tools, Params } = JSON.parse(setting);
  const params = Params ?? {};
  const filled = (_, value) =>
    typeof value === "string"
      ? value.replace(/\{\{\s*([\w.-]+)\s*\}\}/g, (whole, name) => (Object.hasOwn(params, name) ? params[name] : whole))
      : value;
  for (const tool of Tools) {
    globalThis[tool] = async (args) => {
      const { value, error } = JSON.parse(call(tool, JSON.stringify(args ?? {}, filled)));
      if (error) throw Object.assign(new Error(error.text), error);
      return value;
    };
  }
  let logged = 0;
  const write = (...values) => {
    const text = values.map((value) => (typeof value === "string" ? value : JSON.stringify(value))).join(" ");
    if (++logged <= MAX_LOGS + 1) log(logged > MAX_LOGS ? "(later lines are left out)" : text.slice(0, MAX_LOG));
  };
  // The tool of this name can still be called.
  Object.assign(globalThis.console, { log: write, info: write, warn: write, error: write });
  globalThis.params = params;
  return body().then((value) => JSON.stringify(value));
};
