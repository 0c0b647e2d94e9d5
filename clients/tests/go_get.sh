#!/usr/bin/env bash
# Fetches the Go client from a git URL with go get, builds a program on it with go build, and runs that.
set -euo pipefail
gg=$(realpath "$GG") modules=$(dirname "$(realpath "$PROXY")")/proxy
PATH=$(dirname "$(realpath "$GO")")/bin:$(dirname "$gg"):$PATH
export HOME=$TEST_TMPDIR
mkdir -p "$HOME/clone/clients" "$HOME/project"
cp -RL clients/go "$HOME/clone/clients"
cp clients/tests/testdata/main.go "$HOME/project"
git -C "$HOME/clone" init --quiet --initial-branch=main
git -C "$HOME/clone" add .
git -C "$HOME/clone" -c user.name=test -c user.email=test@example.com commit --quiet --message=test

cd "$HOME/project"
export CGO_ENABLED=0 GOFLAGS=-modcacherw GOPROXY=file://$modules GOSUMDB=off GOTOOLCHAIN=local
git config --global protocol.allow never
git config --global protocol.file.allow always
go mod init example.com/project
GOPRIVATE=example.com/gg.git GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$HOME/clone.insteadOf" GIT_CONFIG_VALUE_0=https://example.com/gg \
  go get example.com/gg.git/clients/go/sandbox@main
go build
unset RUNFILES_DIR RUNFILES_MANIFEST_FILE
printed=$(./project)
[[ $printed == "[2.5]" ]] || { echo "it printed: $printed"; exit 1; }
