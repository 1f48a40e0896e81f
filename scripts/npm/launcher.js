#!/usr/bin/env node
// Starts the binary from the package that npm chose for this platform.
const { spawn } = require("node:child_process");

const name = `agentweb-${process.platform}-${process.arch}`;
let binary;
try {
  binary = require.resolve(`${name}/agentweb${process.platform === "win32" ? ".exe" : ""}`);
} catch {
  console.error(
    `agentweb: the package ${name} is missing. It exists for Linux, macOS and Windows on x64 and arm64. ` +
      "Install agentweb again, without --omit=optional.",
  );
  process.exit(1);
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
// The binary closes its browser before it ends.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => {
  console.error(`agentweb: ${binary} did not start: ${error.message}`);
  process.exit(1);
});
child.on("exit", (code, signal) => process.exit(code ?? 128 + require("node:os").constants.signals[signal]));
