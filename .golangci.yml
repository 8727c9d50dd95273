version: "2"

linters:
  default: standard
  disable: [govet] # scripts/lint runs go vet itself.
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - gocyclo
    - intrange
    - lll
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    gocyclo:
      min-complexity: 20
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        # The simulation sees no clock, file or cgo, and of the other top-level folders only the JSON reader.
        sim:
          list-mode: strict
          files: ["${base-path}/sim/**", "!$test"]
          allow:
            - tumbledown/internal/jsontree
            - tumbledown/internal/problem
            - tumbledown/sim
            - bufio$
            - bytes$
            - cmp$
            - compress/flate$
            - encoding/binary$
            - encoding/json$
            - errors$
            - fmt$
            - io$
            - iter$
            - maps$
            - math$
            - math/bits$
            - path$
            - reflect$
            - runtime$
            - slices$
            - strconv$
            - strings$
            - sync$
            - sync/atomic$
            - unicode$
            - unicode/utf8$
            - unsafe$
            - github.com/klauspost/compress/zstd$
            - github.com/zeebo/xxh3$
            - golang.org/x/sys/cpu$
        threads:
          files: ["${base-path}/sim/**", "!${base-path}/sim/physics/**", "!$test"]
          deny:
            - {pkg: runtime, desc: only the physics may ask about the machine}
            - {pkg: golang.org/x/sys/cpu, desc: only the physics may ask about the machine}
        engine:
          files: ["${base-path}/sim/geom/**", "${base-path}/sim/ecs/**", "${base-path}/sim/physics/**"]
          deny:
            - {pkg: tumbledown/sim/world, desc: the engine knows nothing of the game}
            - {pkg: tumbledown/sim/feature, desc: the engine knows nothing of the game}
        features:
          files:
            - ${base-path}/app/internal/hud/**
            - ${base-path}/app/internal/sound/**
            - ${base-path}/app/present/**
            - ${base-path}/app/view/**
            - ${base-path}/audio/**
            - ${base-path}/editor/**
            - ${base-path}/netplay/**
            - "!$test"
          deny:
            - {pkg: tumbledown/sim/feature, desc: "a feature's presenter, in app/feature, says what it shows"}
            - {pkg: tumbledown/app/feature, desc: it is handed the presenters}
        gfx:
          files: ["${base-path}/gfx/**"]
          deny:
            - {pkg: tumbledown/sim, desc: the renderer knows nothing of the game}
            - {pkg: tumbledown/assets, desc: the renderer is handed meshes}
        downward:
          files: ["${base-path}/gfx/**", "${base-path}/assets/**", "${base-path}/netplay/**", "${base-path}/audio/**", "${base-path}/editor/**", "!$test"]
          deny:
            - {pkg: tumbledown/app, desc: imports point down}
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^math\.(A?(Sin|Cos|Tan|sin|cos|tan).*|Cbrt|Erf.*|Exp.*|FMA|Gamma|Hypot|[JY][01n]|Lgamma|Log|Log10|Log1p|Log2|Logb|Pow.*)$
          msg: its last bits differ by CPU; use sim/geom
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path-except: ^(sim|assets/gltf/internal)/}
      - {linters: [forbidigo], path: _test\.go$}
      - {linters: [unused], source: 'help:"'} # The schema reads it.
      - {linters: [lll], source: 'help:"'} # A struct tag cannot be broken.

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
