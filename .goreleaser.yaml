# goreleaser release --snapshot --clean builds everything into dist/.
version: 2
project_name: bttui
before:
  hooks:
    - go run ./docs/man .generated
builds:
  - main: ./cmd/bttui
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X bttui/cmd/bttui/cli.release={{ .Version }}"]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - docs/*.md
      - docs/cooldown/*
      - docs/rules/*
      - docs/pictures/*
      - docs/sharing/*
      - trees/pick.*
      - trees/nodes/*
      - {src: .generated/*.1, dst: man, strip_parent: true}
      - {src: .generated/bttui.*sh, dst: completions, strip_parent: true}
nfpms:
  - formats: [deb]
    description: A terminal debugger and stepper for BehaviorTree.CPP XML trees
    maintainer: The bttui developers
    license: MIT
    section: devel
    contents:
      - {src: .generated/*.1, dst: /usr/share/man/man1/}
      - {src: .generated/bttui.bash, dst: /usr/share/bash-completion/completions/bttui}
      - {src: .generated/bttui.zsh, dst: /usr/share/zsh/vendor-completions/_bttui}
      - {src: .generated/bttui.fish, dst: /usr/share/fish/vendor_completions.d/bttui.fish}
      - {src: LICENSE, dst: /usr/share/doc/bttui/copyright}
      - {src: LICENSE, dst: /usr/share/doc/bttui/LICENSE}
      - {src: README.md, dst: /usr/share/doc/bttui/README.md}
      - {src: CHANGELOG.md, dst: /usr/share/doc/bttui/CHANGELOG.md}
      - {src: docs/*.md, dst: /usr/share/doc/bttui/docs/}
      - {src: docs/cooldown/*, dst: /usr/share/doc/bttui/docs/cooldown/}
      - {src: docs/rules/*, dst: /usr/share/doc/bttui/docs/rules/}
      - {src: docs/pictures/*, dst: /usr/share/doc/bttui/docs/pictures/}
      - {src: docs/sharing/*, dst: /usr/share/doc/bttui/docs/sharing/}
      - {src: trees/pick.*, dst: /usr/share/doc/bttui/trees/}
      - {src: trees/nodes/*, dst: /usr/share/doc/bttui/trees/nodes/}
changelog:
  disable: true
