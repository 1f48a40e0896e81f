// Packs the launcher, and a package for each built binary. scripts/release calls it.
//
//   node pack.mjs VERSION OUT [FOLDER_OS_ARCH...]
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const SYSTEMS = { linux: "linux", darwin: "darwin", windows: "win32" };
const PROCESSORS = { amd64: "x64", arm64: "arm64" };
const [version, out, ...built] = process.argv.slice(2);
const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function pack(manifest, files) {
  const folder = mkdtempSync(join(tmpdir(), "agentweb-npm-"));
  try {
    writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version, license: "MIT" }, null, 2));
    for (const [name, source] of Object.entries({ ...files, LICENSE: here("../../LICENSE") })) {
      copyFileSync(source, join(folder, name));
    }
    execFileSync("npm", ["pack", "--silent", "--pack-destination", resolve(out)], { cwd: folder });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const folder of built) {
  const [system, processor] = folder.split("_").slice(-2);
  const [os, cpu] = [SYSTEMS[system], PROCESSORS[processor]];
  const binary = system === "windows" ? "agentweb.exe" : "agentweb";
  const description = `The agentweb binary for ${os} on ${cpu}`;
  const manifest = { name: `agentweb-${os}-${cpu}`, description, os: [os], cpu: [cpu], preferUnplugged: true };
  pack(manifest, { [binary]: join(folder, binary) });
}

const platforms = Object.values(SYSTEMS).flatMap((os) => Object.values(PROCESSORS).map((cpu) => `${os}-${cpu}`));
pack(
  {
    name: "agentweb",
    description: "A browser for AI agents: compact page states, checked actions, and only what changed",
    bin: { agentweb: "launcher.js" },
    engines: { node: ">=18" },
    optionalDependencies: Object.fromEntries(platforms.map((platform) => [`agentweb-${platform}`, version])),
  },
  { "launcher.js": here("launcher.js"), "README.md": here("../../README.md") },
);
