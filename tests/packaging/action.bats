#!/usr/bin/env bats
# The composite GitHub Action in examples/ci.
load ../helpers

BUNDLE=$BUILD/$RELEASE-linux-$(uname -m).tar.gz

action() {
	rm -f path
	"$PYTHON" "$TESTS/packaging/action.py" "$@"
}

tools_are_on_path() {
	PATH=$(cat path):/usr/bin:/bin exits 0 ci-compare --version
	has out "ci-compare"
	has out "${RELEASE#perfpipe-}"
}

teardown() {
	[ -z "${server:-}" ] || kill "$server"
}

@test "the action takes a bundle by its path, whatever that holds" {
	# shellcheck disable=SC2016 # it must stay as it is
	name='-a "$(touch ran)": b.tgz'
	cp -- "$BUNDLE" "$name"
	exits 0 action "$EXAMPLES/ci" "bundle=$name"
	tools_are_on_path
	[ ! -e ran ]
	[ ! -e cache ]
	exits 1 action "$EXAMPLES/ci" bundle=missing.tgz
	has err missing.tgz
}

@test "the action takes a bundle by its URL, and refuses another checksum" {
	cp "$BUNDLE" bundle.tgz
	"$PYTHON" -u -m http.server --bind 127.0.0.1 0 >served 2>&1 3>&- &
	server=$!
	eventually grep -q port served
	url=$(grep -om1 'http://127[0-9.:]*' served)
	read -r sum _ < <(sha256sum bundle.tgz)
	exits 0 action "$EXAMPLES/ci" "bundle=$url/bundle.tgz" "sha256=$sum"
	tools_are_on_path
	refuses "sha256 is $sum, not 00" action "$EXAMPLES/ci" "bundle=$url/bundle.tgz" sha256=00
	[ ! -e path ]
	exits 22 action "$EXAMPLES/ci" "bundle=$url/missing.tgz"
}

@test "with no bundle the action builds once, and again when the sources change" {
	tar -xzf "$BUILD/$RELEASE.tar.gz"
	CFLAGS=-O0 exits 0 action "$RELEASE/examples/ci"
	tools_are_on_path
	CC=false exits 0 action "$RELEASE/examples/ci"
	tools_are_on_path
	echo >>"$RELEASE/cmd/holm.c"
	CC=false exits 2 action "$RELEASE/examples/ci"
	has err 'building in'
}

@test "actionlint passes the sample workflow, and the action's steps" {
	PATH=$PATH:$BUILD/actionlint/bin
	command -v actionlint || skip 'actionlint is not installed'
	git init -q
	mkdir -p .github/workflows perfpipe/examples/ci
	cp "$EXAMPLES/ci/action.yml" perfpipe/examples/ci
	cp "$EXAMPLES/ci/workflow.yml" .github/workflows
	# It reads the steps of workflows only, so the action is dressed as one.
	"$PYTHON" -c 'import sys, yaml
action = yaml.safe_load(sys.stdin)
inputs = {name: {"type": "string"} for name in action["inputs"]}
job = {"runs-on": "ubuntu-24.04", "steps": action["runs"]["steps"]}
print(yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}))' \
		<"$EXAMPLES/ci/action.yml" >.github/workflows/steps.yml
	exits 0 actionlint -verbose
	has err 'Found 0 errors in 2 files'
}
