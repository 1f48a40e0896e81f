version: "2"
run:
  build-tags: [soak, apps]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, misspell, nolintlint, unconvert, usestdlibvars]
  settings:
    depguard:
      # These hold the arrows of docs/architecture.md. A package name that ends in $ does not cover those below it.
      rules:
        cdp-stays-in-the-driver:
          files: ["!**/driver/**"]
          deny:
            - {pkg: github.com/chromedp, desc: only the driver speaks CDP}
        mcp-stays-in-mcp:
          files: ["!$test", "!**/mcp/**", "!**/internal/harness/**"]
          deny:
            - {pkg: github.com/mark3labs/mcp-go, desc: only package mcp knows the protocol}
        nothing-reads-xml:
          files: ["!$test", "!**/internal/harness/**"]
          deny:
            - {pkg: encoding/xml, desc: a reply is a tree until it leaves}
            - {pkg: agentweb/internal/harness, desc: the harness is for tests}
        commands:
          files: ["**/cmd/agentweb/**", "**/mcp/**", "**/internal/daemon/**", "!$test"]
          deny:
            - {pkg: agentweb/driver, desc: pages are reached through the tools and the bridge}
            - {pkg: agentweb/internal/extractor, desc: pages are reached through the tools and the bridge}
            - {pkg: agentweb/internal/wire, desc: pages are reached through the tools and the bridge}
        tools:
          files: ["**/internal/tools/**", "!$test"]
          deny:
            - {pkg: agentweb/mcp, desc: the tools know no protocol}
            - {pkg: agentweb/driver, desc: pages are reached through the bridge}
            - {pkg: agentweb/internal/extractor, desc: pages are reached through the bridge}
            - {pkg: agentweb/internal/wire, desc: pages are reached through the bridge}
        bridge:
          files: ["**/bridge/**", "!$test"]
          deny:
            - {pkg: agentweb/mcp, desc: the bridge knows nothing of its callers}
            - {pkg: agentweb/internal/tools, desc: the bridge knows nothing of its callers}
        # Everything under bridge/internal may use the tab and the helpers, and no family or session.
        families:
          list-mode: lax
          files: ["**/bridge/internal/**", "!$test"]
          deny:
            - {pkg: agentweb/bridge, desc: "a family knows no other: declare an interface, and let bridge/trees.go join them"}
          allow:
            - agentweb/bridge/internal/tab$
            - agentweb/bridge/internal/article$
            - agentweb/bridge/internal/launch$
            - agentweb/bridge/internal/pattern$
            - agentweb/bridge/internal/pdftext$
            - agentweb/bridge/internal/picture$
            - agentweb/bridge/internal/samples$
            - agentweb/bridge/internal/selector$
            - agentweb/bridge/internal/sheet$
            - agentweb/bridge/internal/sources$
            - agentweb/bridge/internal/state$
            - agentweb/bridge/internal/storagestate$
            - agentweb/bridge/internal/toolkit$
            - agentweb/bridge/internal/workspace$
        driver:
          list-mode: lax
          files: ["**/driver/**"]
          deny:
            - {pkg: agentweb, desc: the driver knows nothing of ids or replies}
          allow:
            - agentweb/driver
            - agentweb/internal/address$
            - agentweb/internal/extractor$
            - agentweb/internal/panics$
        reply:
          list-mode: lax
          files: ["**/internal/reply/**", "!$test"]
          deny:
            - {pkg: agentweb, desc: replies know nothing of pages or tools}
          allow:
            - agentweb/internal/tokens$
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt, golines]
  settings:
    golines:
      max-len: 120
      tab-len: 2
      reformat-tags: false
      chain-split-dots: true
  exclusions:
    paths: [node_modules, _test\.go$]
