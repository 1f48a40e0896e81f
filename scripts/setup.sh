# Gets what the other scripts need. They source this file from the project's folder.

say() { echo "agentweb: $*" >&2; }

have() { command -v "$1" >/dev/null 2>&1; }

# install_package WHAT PACKAGE... uses the system's package manager, or prints the command where it lacks the rights.
install_package() {
  what=$1
  shift
  if have apt-get; then
    install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $*"
  elif have dnf; then
    install="dnf install -y -q $*"
  elif have pacman; then
    install="pacman -S --noconfirm --needed $*"
  elif have apk; then
    install="apk add -q $*"
  else
    say "$what is missing. Install it, then run this again."
    exit 1
  fi
  if [ "$(id -u)" = 0 ]; then
    as=""
  elif sudo -n true 2>/dev/null; then
    as=sudo
  else
    say "$what is missing. Install it with this command, then run this again:"
    echo "  sudo sh -c '$install'" >&2
    exit 1
  fi
  say "installing $what"
  $as sh -c "$install" </dev/null >/dev/null
}

need_browser() {
  [ -n "${CHROME_PATH:-}" ] && return
  for browser in google-chrome google-chrome-stable chromium chromium-browser microsoft-edge \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" \
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"; do
    have "$browser" && return
  done
  if [ "$(uname)" = Darwin ] && have brew; then
    say "installing Chrome"
    brew install --cask google-chrome >&2
  else
    install_package Chromium chromium
  fi
}

# has_node VERSION takes the major and minor number as one, so 2019 for 20.19.
has_node() {
  have npm && node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b >= process.argv[1] ? 0 : 1)' "$1"
}

# A few tests need 20.19, which is newer than that of Debian 12 or Ubuntu 24.04, and skip without it.
need_node() {
  has_node 2019 && return
  dir="${XDG_CACHE_HOME:-$HOME/.cache}/agentweb/node-22"
  if [ ! -x "$dir/bin/node" ] && have micromamba; then
    say "installing Node.js"
    micromamba create -q -y -p "$dir" -c conda-forge nodejs=22 >&2 || true
  fi
  [ ! -x "$dir/bin/node" ] || PATH="$dir/bin:$PATH"
  have npm || install_package Node.js nodejs npm
  has_node 2019 && return
  if ! has_node 1800; then
    say "this needs Node.js 18 or later, and has $(node -v). Install a newer one, or micromamba, then run this again."
    exit 1
  fi
  say "Node.js $(node -v) is too old for Vite, Playwright and the MCP conformance suite, so those will not run. They need 20.19."
}

need_node_packages() {
  need_node
  install_node_packages . "the Node packages that the tests use"
  install_node_packages test/gallery "the gallery's component libraries"
  install_node_packages test/gallery/content "the gallery's grids and editors"
}

# install_node_packages FOLDER WHAT does nothing while the lock file and Node.js are those of the last time.
install_node_packages() {
  wanted="$(node -v) $(cksum <"$1/package-lock.json")"
  [ "$(cat "$1/node_modules/.installed" 2>/dev/null)" = "$wanted" ] && return
  say "installing $2"
  (cd "$1" && npm ci --silent >&2)
  echo "$wanted" >"$1/node_modules/.installed"
}

# need_linter sets $linter. conda-forge has it ready-made; building it takes minutes, so either is kept.
need_linter() {
  version=2.12.2
  dir="${XDG_CACHE_HOME:-$HOME/.cache}/agentweb/golangci-lint-$version"
  linter="$dir/bin/golangci-lint"
  [ -x "$linter" ] && return
  say "installing golangci-lint"
  have micromamba && micromamba create -q -y -p "$dir" -c conda-forge "golangci-lint=$version" >&2 && return
  GOBIN="$dir/bin" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
}

build() {
  have go || { say "Go is missing. Install it, then run this again."; exit 1; }
  go build -o bin/agentweb ./cmd/agentweb
}

# run_bench ENTRY ARGUMENT... runs a program of the bench folder.
run_bench() {
  entry=$1
  shift
  build
  need_browser
  have ps || install_package ps procps
  need_node

  cache=.cache/bench
  if ! cmp -s bench/package-lock.json $cache/node_modules/.installed; then
    say "installing the peers and the benchmark's libraries"
    mkdir -p $cache
    # .npmrc turns install scripts off, so no peer downloads a browser.
    cp .npmrc bench/package.json bench/package-lock.json $cache
    (cd $cache && npm ci --loglevel=error >&2)
    cp bench/package-lock.json $cache/node_modules/.installed
  fi

  $cache/node_modules/.bin/tsc -p bench >&2
  # The bundle lies beside the packages, where Node finds them.
  $cache/node_modules/.bin/esbuild "bench/$entry.ts" --bundle --platform=node --format=esm --packages=external \
    --tsconfig-raw='{}' --log-level=warning --outfile="$cache/$entry.mjs"
  exec node "$cache/$entry.mjs" "$@"
}
