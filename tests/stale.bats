#!/usr/bin/env bats
# A stored result is never taken for that of other code, or of another job.
# shellcheck disable=SC2016 # these are for other shells
load helpers

script() {
	mkdir -p "$(dirname "$1")"
	lines '#!/bin/sh' "${@:2}" >"$1"
	chmod +x "$1"
}

# simulates CYCLES CACHED CMD...
simulates() {
	echo '{"name":"a"}' | exits 0 simrun --cache cache -- "${@:3}"
	gives .cycles "$1"
	has err "($2 from the cache)"
}

# follows FILE CMD...: the result is 100 and cached until FILE says 900 instead.
follows() {
	simulates 100 0 "${@:2}"
	simulates 100 1 "${@:2}"
	sed -i s/100/900/ "$1"
	simulates 900 0 "${@:2}"
	sed -i s/900/100/ "$1"
	rm -r cache
}

@test "the cache follows the modules, packages and data that a script uses" {
	mkdir -p src/core
	echo 'from .tile import N' >src/core/__init__.py
	echo 'N = 100' >src/core/tile.py
	echo 1 >src/scale.json
	lines 'import core, json, os' 'scale = json.load(open(os.path.dirname(__file__) + "/scale.json"))' \
		'print(json.dumps({"cycles": core.N * scale}))' >src/sim.py
	follows src/core/tile.py "$PYTHON" src/sim.py
	follows src/core/tile.py sh -c "$PYTHON src/sim.py"
	PYTHONPATH=src follows src/core/tile.py "$PYTHON" -msim
	simulates 100 0 "$PYTHON" src/sim.py
	echo 'unused = 1' >src/other.py
	simulates 100 1 "$PYTHON" src/sim.py
	echo 2 >src/scale.json
	simulates 200 0 "$PYTHON" src/sim.py
}

@test "it follows what a wrapper sources or runs, and a program's library" {
	script lib/values.sh N=100
	script bin/run '. "$(dirname "$0")/../lib/values.sh"' 'echo "{\"cycles\":$N}"'
	follows lib/values.sh bin/run
	script wrapper 'exec run'
	PATH=$PWD/bin:$PATH follows lib/values.sh ./wrapper
	echo 'int cycles(void); int printf(const char *, ...); int main(void) { printf("{\"cycles\":%d}", cycles()); }' >main.c
	for cycles in 100 900; do
		echo "int cycles(void) { return $cycles; }" | cc -shared -fPIC -xc -o libmodel.so -
		[ -e sim ] || cc -o sim main.c -L. -lmodel -Wl,-rpath,'$ORIGIN'
		simulates $cycles 0 ./sim
		simulates $cycles 1 ./sim
	done
}

@test "it follows a makefile, a configuration's includes, and a file that the record names" {
	echo '{"cycles":100}' >part.json
	printf 'run: part.json\n\t@cat $^\n' >Makefile
	follows part.json make -s run
	echo '{"include":"part.json"}' >top.json
	script sim 'cat "$(jq -r .include "$@")"'
	follows part.json ./sim top.json
	echo '{"name":"a","include":"part.json"}' >in
	simrun --cache cache in -- ./sim >/dev/null
	sed -i s/100/900/ part.json
	exits 0 simrun --cache cache in -- ./sim
	gives .cycles 900
}

@test "a file that the job writes is no input, and a script that changes under it is not cached" {
	echo old >stats.txt
	script sim 'echo $$ >stats.txt' 'echo "{\"cycles\":100}"'
	simulates 100 0 ./sim
	echo other >stats.txt
	simulates 100 1 ./sim
	script edited 'touch -d yesterday "$0"' 'echo "{\"cycles\":100}"'
	simulates 100 0 ./edited
	has err 'changed during the run'
	gives '.cautions[] | test("edited. changed while")' true
	simulates 100 0 ./edited
}

@test "an entry that names no inputs is not trusted for a script that has some" {
	script values.sh N=100
	script sim '. ./values.sh' 'echo "{\"cycles\":$N}"'
	simulates 100 0 ./sim
	for entry in cache/v1/*.json; do echo '{"cycles":5}' >"$entry"; done
	simulates 100 0 ./sim
}

@test "a job's output is its own while another run starts the same job" {
	script sim 'echo "{\"cycles\":10}"' 'touch "started$WHO"' 'while [ ! -e "go$WHO" ]; do sleep 0.02; done' 'echo "{\"cycles\":5000}"'
	echo '{"name":"a"}' >in
	for launcher in '' env; do
		WHO=1 simrun -q --cache cache ${launcher:+--launcher "$launcher"} in -- ./sim >first 3>&- &
		first=$!
		eventually test -e started1
		WHO=2 simrun -q --cache cache ${launcher:+--launcher "$launcher"} in -- ./sim >second 3>&- &
		eventually test -e started2
		touch go1
		wait $first
		ends_by TERM $!
		gives .cycles 5000 first
		simulates 5000 1 ./sim
		rm -r cache go1 started?
	done
}

@test "twenty simruns and simfits on one cache give only right results" {
	seq 12 | sed 's/.*/{"name":"n&","x":&,"time_us":&0}/' >in
	script sim 'echo "{\"time_us\":1}"' 'awk "BEGIN { printf \"{\\\"time_us\\\":%.9g}\", $1 * $2 }"'
	local pids=()
	for i in $(seq 10); do
		simrun -q -j 2 --cache cache in -- ./sim '{x}' 3 >"run$i" 3>&- &
		pids+=($!)
		simfit -q -j 2 --cache cache -m time_us --param k=1:30 in -- ./sim '{x}' '{k}' >"fit$i" 3>&- &
		pids+=($!)
	done
	for pid in "${pids[@]}"; do wait "$pid"; done
	cat run* >out
	holds 'length == 120 and all(.time_us == 3 * (.name[1:] | tonumber))'
	cat fit* >out
	holds 'map(.value) | length == 10 and all(near(10; 1e-3))'
}

STUDY=(-q --self-timed -r 4 -s 1 -w 0)

@test "a study is not resumed after its program, or what that uses, has changed" {
	script old 'echo 100'
	script new '. ./part.sh'
	echo 'echo 100' >part.sh
	devbench "${STUDY[@]}" ./old './new | cat' >whole
	head -n 3 whole | tee part >before
	for changed in part.sh new old; do
		cp "$changed" saved
		echo ': 130' >>"$changed"
		for study in whole part; do
			refuses "'$changed' has changed" devbench "${STUDY[@]}" --resume $study ./old './new | cat'
		done
		cmp part before
		cp saved "$changed"
	done
	exits 0 devbench "${STUDY[@]}" --resume part ./old './new | cat'
	has_lines part 8
}

@test "what a study writes does not bar its resumption, and a program that changes under it ends it" {
	echo old >result.txt
	script work 'echo $$ >"$1"' 'echo 100'
	devbench "${STUDY[@]}" './work result.txt' | sed 2q >part || true
	echo later >result.txt
	exits 0 devbench "${STUDY[@]}" --resume part './work result.txt'
	has_lines part 4
	script rebuilt 'touch -d yesterday "$0"' 'echo 100'
	refuses 'changed while it was being measured' devbench "${STUDY[@]}" ./rebuilt
}
