#!/usr/bin/env bats
# Going on with a study from its file.
load helpers

@test "a study with no digest of its settings goes on as it began, and a newer plan is named" {
	plan() {
		lines 'rounds: 2' 'samples: 1' "setup: echo $1" 'workloads: [{name: w, command: "true"}]' \
			'arms: [{name: none}, {name: on, background: "sleep 300 {level}", levels: [1s]}]' "${@:2}" >plan.yaml
	}
	plan first 'period: 0'
	devbench -q --plan plan.yaml | jq -c 'del(.settings_digest)' | sed -n 1p >study
	# A random wait within this period would outlast the test.
	plan first 'period: 100h'
	touch -d 2001-01-01 plan.yaml
	cp study begun
	exits 0 timeout 60 devbench -q --plan plan.yaml --resume study
	lacks err newer
	plan second 'period: 100h'
	refuses 'study:2: this part of the study had other hooks' devbench --plan plan.yaml --resume study
	touch -d tomorrow plan.yaml
	exits 0 timeout 60 devbench -q --plan plan.yaml --resume begun
	has err "'plan.yaml' is newer than the study"
}

@test "a stored study resumes as it was planned" {
	cp "$DATA/unfinished.study" study
	exits 0 devbench -r 4 -s 1 --resume study true 'echo a' 'echo b'
	same "$(jq -r .arm study | paste -sd,)" 'true,echo a,echo b,echo b,echo a,true,true,echo a,echo b,true,echo b,echo a'
}

@test "--resume changes no file that is not this study's" {
	cp "$DATA/unfinished.study" study
	refuses 'other commands or settings; it was started as: devbench' devbench --resume study true
	refuses "needs the study's own arguments too" devbench --resume study
	cmp study "$DATA/unfinished.study"
	cp "$DATA/current.md" notes
	refuses 'notes:1: this is not a sample' devbench --resume notes true
	cmp notes "$DATA/current.md"
}

@test "--resume leaves a foreign file alone even if its only line has no end" {
	for text in '{"arm":"true","notes":"mine"}' '{"notes":"cut of' "$(devbench -k -r 1 -s 1 false)"; do
		printf %s "$text" >notes
		exits 2 devbench -r 1 --resume notes true
		same "$(cat notes)" "$text"
	done
	printf '{"arm":"true","contr' >study
	exits 0 devbench -r 1 -s 1 --resume study true
	gives .status '"ok"' study
}

@test "--resume refuses another metric, warm-up or hook, but not another timeout" {
	devbench -r 4 -s 1 true 'echo a' 'echo b' | sed -n 1,2p >new.study
	cp "$DATA/unfinished.study" old.study
	for study in new.study old.study; do
		cp "$study" before
		for other in --metric=cycles -w2 --setup=true --prepare=true; do
			refuses 'other commands or settings' devbench -r 4 -s 1 "$other" --resume "$study" true 'echo a' 'echo b'
		done
		cmp before "$study"
		exits 0 devbench -r 4 -s 1 --timeout 1m --resume "$study" true 'echo a' 'echo b'
	done
}
