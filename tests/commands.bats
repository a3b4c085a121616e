#!/usr/bin/env bats
# The command that runs is the one that was typed, and what is said of it holds no secret.
# shellcheck disable=SC2016,SC2129 # these are for other shells
load helpers

ONCE=(-q -r 1 -s 1 -w 0)
AWKWARD=('my file' '$(touch RAN)' '`touch RAN`' "it's \"so\"; touch RAN" 'back\slash *' "'; touch RAN; '")

@test "a value reaches a shell as data, in and out of quotes" {
	for value in "${AWKWARD[@]}"; do
		for place in '{f}' '"{f}"' "'{f}'" '"$(printf %s {f})"' '"$(printf %s "{f}")"' "\"\"'{f}'"; do
			devbench "${ONCE[@]}" --shell --param "f=$value" "printf %s $place >seen" >/dev/null
			same "$(cat seen)" "$value"
		done
	done
	[ ! -e RAN ]
}

@test "so does one in the script of sh -c, from devbench and from simrun" {
	for value in "${AWKWARD[@]}"; do
		devbench "${ONCE[@]}" --param "f=$value" "env bash -o pipefail -ec 'printf %s \"{f}\" >seen'" >/dev/null
		same "$(cat seen)" "$value"
		jq -nc --arg name "$value" '{$name}' | exits 0 simrun -- sh -c 'printf %s/%s {name} "{name}" >seen; echo "{\"cycles\":1}"'
		same "$(cat seen)" "$value/$value"
	done
	[ ! -e RAN ]
}

@test "a value that cannot be quoted where it stands is refused, unless it needs no quotes" {
	for line in 'echo `echo {f}`' 'echo $(({f}))' 'echo \{f}' 'true # {f}' $'cat <<E\n{f}\nE'; do
		refuses 'cannot be quoted safely' devbench "${ONCE[@]}" --shell --param 'f=$(touch RAN)' "$line"
		exits 0 devbench "${ONCE[@]}" --shell --param f=7 "$line"
	done
	[ ! -e RAN ]
}

@test "what needs a shell gets one in a hook, and is refused in a timed command" {
	touch a.cache b.cache
	HOME=$PWD exits 0 devbench "${ONCE[@]}" --prepare 'rm -f *.cache' --setup 'touch ~/tilde "$HOME"/dollar' true
	same "$(echo ./*)" './dollar ./err ./out ./tilde'
	exits 1 devbench "${ONCE[@]}" --setup 'false | cat' true
	exits 0 devbench "${ONCE[@]}" --prepare 'rm {dollar,tilde}' true
	exits 0 devbench "${ONCE[@]}" --shell 'touch n{1..2}; rm n1 n2'
	for line in 'ls *.c' 'ls a?' 'ls {a,b}' 'ls [ab]' 'ls ~' 'ls $HOME' 'ls "${HOME}"' 'ls "`pwd`"' 'ls # all' 'A=1 ls' $'ls\npwd'; do
		refuses 'see --shell' devbench "${ONCE[@]}" "$line"
	done
	exits 0 devbench "${ONCE[@]}" --log plain $'printf %s, --filter=a* \\\n http://localhost/?a ^$ a~b \'$x *\''
	same "$(cat plain)" '--filter=a*,http://localhost/?a,^$,a~b,$x *,'
}

@test "a command that returns while its work goes on gives no time" {
	for line in 'sleep 60 &' 'setsid -f sleep 60' '(sleep 60 &) ; true'; do
		exits 1 devbench -q -r 1 -s 2 --shell "$line"
		holds 'length == 2 and all(.status == "failed" and .time_us == null and (.reason | test("work went on")))'
	done
	exits 0 devbench "${ONCE[@]}" --shell 'sleep 0.05 &>/dev/null'
	holds '.[0].time_us >= 50000'
}

@test "a daemon of the warm-up, or of a hook, is no work of the run's" {
	exits 0 devbench -q -r 1 -s 2 --setup 'sleep 60 &' --shell '[ -e up ] || { setsid -f sleep 60; touch up; }'
}

@test "a variable that is set twice is refused" {
	lines 'variables: {x: 1}' 'workloads: [{name: w, command: "echo {x}"}]' 'arms: [{name: a}]' >plan.yaml
	refuses "gives 'x' two values" devbench --plan plan.yaml --set x=2 --set x=3
}

@test "no record or message has a hook's arguments" {
	exits 1 devbench -r 1 -s 1 --setup 'true HUSH' --prepare='true HUSH' --cleanup 'V=HUSH true' --requires 'false HUSH' true
	has out 'requires: false ***'
	has out "--setup 'true ***'"
	cat out err >all
	refuses 'stale server' devbench -r 1 --background 'sleep 9' --ready 'true HUSH' true
	cat out err >>all
	lines 'variables: {x: }' 'setup: true {x}' 'workloads: [{name: w, command: "true"}]' 'arms: [{name: a}]' >plan.yaml
	devbench "${ONCE[@]}" --plan plan.yaml --set x=HUSH >>all
	refuses 'takes one command' devbench --setup 'true HUSH' --setup 'false HUSH' true
	cat out err >>all
	refuses 'a quote is not closed' devbench --setup "true 'HUSH" true
	cat out err >>all
	lacks all HUSH
}

@test "nor a URL's password or query, nor a value that is named like a secret" {
	for words in https://me:HUSH@localhost/ https://HUSH@localhost 'http://me:HU/HUSH@localhost/' "'http://localhost/a?b=1&c=HUSH'" \
		--token=HUSH '--api-key HUSH' "--password 'a HUSH'" -Ddb.password=HUSH GITHUB_TOKEN=HUSH --accessToken=HUSH \
		"-H 'Authorization: Bearer HUSH'" '-u me:HUSH' SECRET_KEY_BASE=HUSH API_TOKEN_PROD=HUSH \
		root:HUSH@db "-d '{\"password\": \"HUSH\"}'"; do
		devbench -v -r 1 -s 1 true "true $words" >>all 2>&1
		devbench --dry-run -r 1 --background "sleep 1 $words" "true $words" >>all 2>&1
		eval "set -- $words"
		echo '{"name":"a"}' | simrun -n -- true "$@" >>all 2>&1
		jq -n --arg command "curl $words" '{results: [{$command, times: [1]}]}' | bench2json >>all
	done
	echo '{"name":"a"}' | exits 1 simrun -- sh -c 'echo "error: cannot get https://me:HUSH@localhost/" >&2; false'
	devbench "${ONCE[@]}" --param token=HUSH 'true {token}' >>all
	md2metrics -q -t t -o . --input-url 'https://me:HUSH@localhost/a?t=HUSH' "$DATA/current.md" >>all
	cat out err t/* >>all
	lacks all HUSH
	has all 'https://***@localhost/'
}

@test "benchmarks that differ in a query or a key stay apart, and counts are no secrets" {
	for words in 'http://localhost/?n=1' 'http://localhost/?n=2' --key=name --key=size; do
		devbench "${ONCE[@]}" "true $words"
	done >out
	holds 'map(.arm) | unique | length == 4'
	exits 0 devbench "${ONCE[@]}" --param key=int 'true --max-tokens 128 --key 2 --key-size=big {key}'
	gives '[.arm, .case]' '["true --max-tokens 128 --key 2 --key-size=big {key}","key=int"]'
	exits 0 devbench "${ONCE[@]}" --param password=a,b 'true --no-auth x {password}'
	gives .case '"password=***" "password=*** #2"'
	has out 'true --no-auth x'
}
