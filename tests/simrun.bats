#!/usr/bin/env bats
# shellcheck disable=SC2016 # the jobs are shell scripts
load helpers

jobs_named() {
	printf '{"name":"%s"}\n' "$@"
}

@test "identity, status and the result; never the input's metrics" {
	echo '{"model":"a b; $x","batch":8,"score":1,"id":3}' | exits 0 simrun --keep id -- \
		sh -c 'printf "noise { x }\n{\"a\":0}\nResult: {\n\"arg\":\"%s\",\"model\":\"other\",\"input\":%s}\nbye\n" "$1" "$(cat)"' sh '{model}/{batch}/{{batch}}/{ }'
	same "$(cat out)" '{"model":"a b; $x","batch":8,"id":3,"status":"ok","reason":null,"arg":"a b; $x/8/{batch}/{ }","input":{"model":"a b; $x","batch":8,"score":1,"id":3}}'
	refuses 'no record has the field "x"' simrun -- echo '{x}' <"$DATA/measured.ndjson"
}

@test "results come in input order, whichever job ends first" {
	jobs_named first second | exits 0 simrun -j 2 --timeout 60 -- sh -c 'if [ {name} = first ]; then until [ -e done ]; do sleep 0.01; done; fi; touch done; echo "{}"'
	gives '[.name, .status]' '["first","ok"] ["second","ok"]'
	no_temporary_files
}

@test "a failure has the telling line as its reason, and its log is kept" {
	jobs_named a | exits 1 simrun -- sh -c 'echo "{}"; printf "start\n\033[31mError: no memory\033[0m\ncleaning up\n" >&2; exit 3'
	gives '[.status, .reason]' '["failed","exited with status 3: Error: no memory"]'
	has "$(jq -r .log out)" 'cleaning up'
}

@test "a link to a page about errors is not the reason" {
	jobs_named a | exits 1 simrun -- sh -c 'echo "ValueError: 5O"; echo "see https://errors.example/5"; exit 1'
	gives .reason '"exited with status 1: ValueError: 5O"'
}

@test "a result stays UTF-8 beside a line of Latin-1" {
	jobs_named a | exits 0 simrun -- printf '5 \265s\n{"unit":"\302\265s"}'
	gives .unit '"µs"'
}

@test "a metric that always comes back as it went in is named, even under -q" {
	lines '{"name":"a","size":1,"cycles":5,"macs":7}' '{"name":"b","size":2,"cycles":9,"macs":7}' >in
	exits 0 simrun -q in -- jq '{cycles: .cycles}'
	has err 'exactly the "cycles" of its input'
	exits 0 simrun -q in -- jq '{macs, cycles: (5 * .size)}'
	same "$(cat err)" ''
}

@test "no result, or a cut-off one, is a failure" {
	for printed in '' '{"score":1} {"score":{"a":2},"b":' '{"status":"failed","reason":"diverged"}' '{"perfpipe_error":"x"}'; do
		jobs_named a | exits 1 simrun -- printf %s "$printed"
		gives '[.status, .score]' '["failed",null]'
	done
}

@test "skips alone exit 0, each with its reason" {
	lines '{"name":"a","size":1}' '{"name":"b"}' | exits 0 simrun -- echo '{"status":"skipped","reason":"size {size}"}'
	gives '[.status, .reason]' '["skipped","size 1"] ["skipped","the record has no \"size\""]'
}

@test "a timeout ends the whole process group, even what ignores SIGTERM or has left it" {
	jobs_named a | exits 1 simrun --timeout 1s -- sh -c 'trap "" TERM; sleep 300 & echo $! >pids; setsid sleep 300 & echo $! $$ | tr " " "\n" >>pids; wait'
	gives '[.status, .reason]' '["timeout","timed out after 1s"]'
	all_gone pids
}

@test "--dry-run runs nothing" {
	jobs_named 'a b' | exits 0 simrun --dry-run --cache cache -- touch '{name}'
	gives .reason "\"dry run: would run touch 'a b'\""
	same "$(ls)" "$(lines err out)"
}

@test "retries" {
	job='echo >>tries; [ $(wc -l <tries) -ge 3 ] && echo "{}"'
	jobs_named a | exits 1 simrun --retries 1 -- sh -c "$job"
	rm tries
	jobs_named a | exits 0 simrun --retries 5 -- sh -c "$job"
	same "$(wc -l <tries)" 3
}

@test "a large record reaches a job, whether or not it reads it" {
	jq -nc '{name: "a", text: ("x" * 200000)}' >in
	exits 0 simrun in -- jq -c '{size: (.text | length)}'
	gives .size 200000
	exits 0 simrun in -- echo '{}'
}

@test "the cache follows the record, files, the program and the version, and keeps no failure" {
	lines '#!/bin/sh' 'echo >>calls; [ ! -e broken ] && echo "{}"' >sim
	chmod +x sim
	mkdir models && touch config models/m calls
	calls_after() {
		jobs_named "${NAME:-a}" | simrun -q --cache cache --depends models "$@" -- ./sim --config=config >/dev/null || true
		wc -l <calls
	}
	same "$(calls_after) $(calls_after) $(NAME=b calls_after) $(calls_after --sim-version 2)" '1 1 2 3'
	for file in config models/m sim; do echo >>$file && calls_after; done >counts
	same "$(paste -sd' ' counts)" '4 5 6'
	for entry in cache/v1/*; do truncate -s 1 "$entry"; done
	same "$(calls_after) $(calls_after)" '7 7'
	touch broken
	same "$(NAME=c calls_after) $(NAME=c calls_after)" '8 9'
}

@test "a sweep of 1,000, killed halfway, repeats no finished job" {
	jobs_named $(seq 1000) >in
	job='echo {name} >>started; if [ {name} = 500 ] && [ ! -e again ]; then echo $$ >pids; exec sleep 300; fi; echo "{}"'
	simrun --cache cache in -- sh -c "$job" >first 3>&- &
	eventually test -s pids
	ends_by KILL $!
	eventually all_gone pids
	touch again
	exits 0 simrun -j 2 --cache cache in -- sh -c "$job"
	same "$(sort started | uniq -d) $(wc -l <started) $(wc -l <out)" '500 1001 1000'
	exits 0 simrun -j 2 --cache cache in -- sh -c "$job"
	same "$(wc -l <started)" 1001
	has err '1000 ok (1000 from the cache)'
}

@test "Ctrl-C leaves no process, and writes every finished job" {
	jobs_named slow quick last >in
	simrun -j 2 in -- sh -c 'if [ {name} != quick ]; then sleep 300 & echo $! >>pids; wait; fi; echo "{}"' >out 2>err 3>&- &
	eventually has_lines pids 2
	ends_by INT $!
	all_gone pids
	gives '.name // .perfpipe_error' '"quick" "simrun: interrupted"'
	no_temporary_files
}

@test "a launcher starts each job; progress shows on a terminal" {
	jobs_named a >in
	exits 0 simrun --launcher "env 'WHERE=far away'" in -- jq -nc '{where: env.WHERE}'
	gives .where '"far away"'
	exits 0 on_terminal simrun in -- echo '{}'
	has out '0/1 jobs'
}

@test "usage" {
	refuses 'either --polaris DIR or a command' simrun
	refuses '--precision needs --polaris' simrun --precision bf8 -- true
	refuses "cannot run 'no-such-program'" simrun -- no-such-program
	refuses "it would pass for the simulator's own" simrun --keep score -- true
}

@test "--grid runs each record at each point, and one baseline meets every arm" {
	lines '{"name":"a","batch":1,"cycles":10}' >hw
	exits 0 simrun --grid batch=1 --grid rate=1.50,20 --grid 'kind=x y, 010' hw -- echo '{"cycles":{rate},"got":"{kind}"}'
	gives '[.arm, .cycles, .got, .parameters.kind]' '["batch=1 rate=1.50 kind=x y",1.5,"x y","x y"] ["batch=1 rate=1.50 kind=010",1.5,"010","010"] ["batch=1 rate=20 kind=x y",20,"x y","x y"] ["batch=1 rate=20 kind=010",20,"010","010"]'
	joincorr hw out >compared
	gives .ratio '0.15 0.15 2 2' compared
	exits 0 simrun -q --grid batch=2,4 hw -- jq -c '{seen: .batch}'
	gives '[.batch, .seen]' '[2,2] [4,4]'
	has err 'no argument has {batch}'
	refuses "--grid a has '1' twice" simrun --grid a=1,1 hw -- echo '{a}'
	refuses "must be NAME=V,V..., got 'a'" simrun --grid a hw -- echo '{a}'
	refuses "got 'a-b'" simrun --grid a-b=1 hw -- echo
}

@test "killed between two jobs, it leaves output that no reader takes for whole" {
	jobs_named first second >in
	simrun in -- sh -c '[ {name} = first ] || { echo $$ >pids; exec sleep 300; }; echo "{\"ratio\":1}"' >partial 3>&- &
	eventually test -s pids
	eventually grep -q first partial
	ends_by KILL $!
	exits 2 geomean partial
}

@test "a job that echoes its input has not matched the hardware" {
	echo '{"name":"a","score":4700.0,"cycles":5,"source":"page"}' >hw
	for echo in cat 'jq .'; do
		exits 1 simrun hw -- sh -c "$echo"
		gives '[.status, .score]' '["failed",null]'
		has out 'the command only echoed its input'
	done
	exits 0 simrun -q hw -- jq '.cycles = 6'
	gives '[.score, .cycles]' '[null,6]'
	has err '"score" is left out'
	exits 0 simrun hw -- echo '{"name":"a","score":4700,"cycles":5}'
	gives '[.score, .cycles]' '[4700,5]'
}

@test "a job that Slurm cancelled is not ok, though it exits 0" {
	job='echo "{\"cycles\":40}"; echo "slurmstepd: error: *** STEP 7.0 ON node1 CANCELLED AT 2026-01-01T00:00:00 ***" >&2'
	jobs_named a | exits 1 simrun --launcher env --cache cache -- sh -c "$job"
	gives '[.status, .cycles]' '["failed",null]'
	same "$(ls cache/v1)" ''
}

@test "the cache follows folders, -cFILE, dotfiles and moves, and distrusts an empty entry" {
	mkdir -p given/cache models/{a,b,__data} && touch given/file flags models/a/m calls
	ln -s .. models/a/loop
	calls_after() {
		jobs_named a | simrun -q --cache given/cache --depends models -- sh -c 'echo >>calls; echo "{\"n\":1}"' given -cflags >/dev/null
		wc -l <calls
	}
	calls_after >counts
	for change in : 'echo >given/file' 'echo >flags' 'echo >models/.rc' 'mv models/a/m models/b' 'echo >models/__data/x' \
		'echo {} | tee given/cache/v1/* >/dev/null' :; do
		eval "$change"
		calls_after
	done >>counts
	same "$(paste -sd' ' counts)" '1 1 2 3 4 5 6 7 7'
}

@test "with standard output closed it is exit 2" {
	jobs_named a >in
	refuses 'standard output' sh -c 'simrun in -- echo {} >&-'
}

@test "a result that shows a failure, though it has no status, is no success" {
	echo '{"name":"a"}' | exits 1 simrun -- echo '{"cycles":5,"error":"deadlock in core 3"}'
	holds '.[0] | .status == "failed" and .cycles == null and (.reason | startswith("deadlock in core 3"))'
}
