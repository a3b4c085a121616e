#!/usr/bin/env bats
# shellcheck disable=SC2016 # the simulators are awk programs
load helpers

# table EXPRESSION: ten rows whose cycles are that function of x.
table() {
	jq -nc "range(1; 11) as \$x | {name: \"row\(\$x)\", family: (\$x % 2), \$x, cycles: ($1)}" >hw
}

# fit EXPRESSION OPTION...: of a simulator whose cycles are that function of x, a and b.
fit() {
	local expression=$1
	shift
	simfit "$@" hw -- awk -v 'x={x}' -v 'a={a}' -v 'b={b}' \
		'function max(p, q) { return p > q ? p : q } BEGIN { '"${PRELUDE:-}"' printf "{\"cycles\":%.17g}", '"$expression }"
}

@test "value and interval are those of a regression on logarithms" {
	table '3 * pow($x; 1.5) * (1 + ($x * 7 % 5 - 2) / 50)'
	exits 0 fit 'a * x ^ b' --param a=0.1:100 --param b=-1:4
	# scipy.stats.linregress(log(x), log(cycles)), with t.ppf(0.975, 8) standard errors each way
	holds '[.[] | .value, .ci_low, .ci_high] | [., [3.039714, 2.880465, 3.207768, 1.491028, 1.458667, 1.523390]] | transpose | all(.[1] as $wanted | .[0] | near($wanted; 1e-4))'
	holds 'all(.note == null and .n == 10 and (.error_factor | near(1.025150; 1e-5)) and (has("warning") | not))'
	same "$(cat err)" ''
}

@test "a kink, from a start at which one parameter does nothing" {
	table '[$x / 0.4, 5 / 0.6] | max'
	exits 0 fit 'max(x / a, 5 / b)' --param a=0.05:1:0.05 --param b=0.05:1:1
	holds '(.[0].value | near(0.4; 1e-4)) and (.[1].value | near(0.6; 1e-4)) and .[0].start_error_factor > 5'
}

@test "a parameter that the simulator rounds, and one that must be whole" {
	table '($x * 1000 / 13 | ceil) + 200'
	exits 0 fit 'int((x * 1000 - 1) / int(a)) + 1 + b' --param a=1:32 --param b=10:1000
	holds '(.[0] | (.value | floor) == 13 and .ci_low <= 13 and .ci_high > 13) and (.[1].value | near(200; 1e-4))'
	PRELUDE='if (a != int(a)) exit 1;' exits 0 fit 'int((x * 1000 - 1) / a) + 1 + b' --param a=1:32 --param b=10:1000 --integer a
	holds '.[0] | [.value, .ci_low, .ci_high, .warning] == [13, 13, 13, null]'
}

@test "it says what is at a bound and what the data do not determine" {
	table '2 * $x'
	exits 0 fit 'a * x' --param a=0.1:1.9 --param b=1:2
	gives '[.name, .note]' '["a","at a bound"] ["b","not determined by the data"]'
	holds '.[0].value == 1.9 and [.[1].ci_low, .[1].ci_high] == [1, 2]'
	exits 0 fit '(a + b) * x' --param a=0:3 --param b=0.1:3
	gives .note '"not determined by the data" "not determined by the data"'
}

@test "a whole number that another parameter can make up for leaves both undetermined" {
	table '($x * 1000 * 2 / 12 + 3000) * (1 + ($x * 7 % 5 - 2) / 50)'
	exits 0 fit 'x * 1000 * b / a + 3000' --param a=1:64 --param b=0.1:100 --integer a
	holds 'all(.note | test("not determined")) and .[1].ci_low < 2 and .[1].ci_high > 2'
}

@test "a simulator whose results jitter is said to, and is still fitted" {
	table '5 + $x * $x / 2'
	exits 0 fit '(a + x * x / b) * (1 + sin(1e7 * (a + 3 * b) * x) / 100)' --param a=1:100:50 --param b=0.1:100:30
	holds '[., [5, 2]] | transpose | all(.[1] as $planted | .[0] | .ci_low < $planted and .ci_high > $planted and (.value | near($planted; 0.03)))'
	has err 'the results jitter'
}

@test "a row far from the rest is named, and so is a field that a parameter hides" {
	table '$x * (if $x == 4 then 1000 else 1 end)' && jq -c '.b = 1' hw >rows && mv rows hw
	exits 0 fit 'a * x' --param a=0.1:10
	holds '.[0].warning | startswith("hw:4 is off by a factor of 501,")' # 1000 ^ (9 / 10)
	exits 0 fit 'a * x' --param x=1:10 --param a=0.1:10 --param b=1:2
	holds '.[0].warning | test("parameter x hides") and (test("parameter b") | not)'
}

@test "a row that fails, is skipped or gives nothing never improves the fit" {
	# The last row pulls a from 1 up to 2; losing it would make a perfect fit of a = 1.
	table 'if $x == 10 then 1024 else 1 end | . * $x' && jq -c '.b = 1' hw >rows && mv rows hw
	for loss in 'exit 3' '{ print "{\"status\":\"skipped\"}"; exit }' 'a = 0'; do
		PRELUDE="if (x == 10 && a < 1.5) $loss"$'\n' exits 0 fit 'a * x' --param a=0.01:10:9
		holds '.[0] | (.value | near(2; 1e-3)) and .n == 10'
	done
	PRELUDE='if (x == 10 && a < 3) exit 3;' exits 1 fit 'a * x' -q --param a=0.5:10:9
	holds '.[0] | .value >= 3 and .value < 3.1 and (.note | test("job fails")) and (.warning | test("passes failed"))'
	has err 'hw:10 at a='
	PRELUDE='if (x == 10) exit 3;' refuses 'hw:10: a job fails at the start' fit 'a * x' --param a=0.5:10
}

@test "--holdout gives the error on rows that were not fitted" {
	table '$x * (if $x % 2 == 0 then 1 else 4 end)' && jq -c '.b = 1' hw >rows && mv rows hw
	exits 0 fit 'a * x' --param a=0.1:10 --holdout family
	holds '.[0] | (.value | near(2; 1e-4)) and (.error_factor | near(2; 1e-4)) and (.holdout_error_factor | near(4; 1e-4))'
	refuses 'leaves nothing to fit' fit 'a * x' --param a=0.1:10 --holdout b
	refuses 'hw:1: --holdout: the row has no "modle"' fit 'a * x' --param a=0.1:10 --holdout modle
}

@test "out of passes is exit 1, and the cache resumes with no job run twice" {
	table '$x / 0.4 + 3'
	export PRELUDE='print x, a, b >>"calls";'
	exits 1 fit 'x / a + b' --param a=0.05:1 --param b=0:50 --cache cache --max-runs 4
	holds 'all(.runs == 4 and .note == "not converged" and .ci_low == null)'
	has_lines calls 40
	exits 0 fit 'x / a + b' --param a=0.05:1 --param b=0:50 --cache cache -j 2
	same "$(wc -l <calls) $(sort calls | uniq -d)" "$(jq -s '.[0].runs * 10' out) "
}

@test "rows that are left out are counted, too few are said to be, and units are converted" {
	lines '{"name":"a","x":1,"time_ms":2}' '{"name":"b","x":1,"time_ms":null}' '{"name":"c","time_ms":9}' \
		'{"name":"d","x":1,"time_ms":9,"status":"failed"}' >hw
	exits 0 simfit -q --param a=1:1e5 hw -- echo '{"time_us":{a},"x":{x}}'
	holds '.[0] | (.value | near(2000; 1e-5)) and .n == 1 and .ci_low == null and (.warning | test("too few rows"))'
	has out '3 of 4 rows are left out'
	has err '3 of 4 rows are left out'
	exits 0 on_terminal simfit --param a=1:1e5 hw -- echo '{"time_us":{a},"x":{x}}'
	has out 'jobs up to pass 2, error factor'
}

@test "a simulator that passes its input through may match exactly" {
	echo '{"name":"a","source":"page","cycles":12}' >hw
	exits 0 simfit --param a=1:8 --integer a hw -- jq '.cycles = 3 * {a}'
	gives '[.value, .error_factor]' '[4,1]'
}

@test "usage" {
	echo '{"name":"a","cycles":2,"time_us":3}' >hw
	refuses 'each with --param' simfit hw -- true
	refuses "got 'a=1'" simfit --param a=1 hw -- true
	refuses 'LOW must be below HIGH' simfit --param a=2:1 hw -- true
	refuses 'START must be from' simfit --param a=1:2:3 hw -- true
	refuses "--integer names 'b'" simfit --param a=1:2 --integer b hw -- echo '{a}'
	refuses 'with --metric: cycles, time_us' simfit --param a=1:2 hw -- echo '{"cycles":{a},"time_us":1}'
	refuses 'only echoed its input' simfit --param a=1:2 hw -- cat
	refuses 'no row can be fitted' simfit --param a=1:2 -m score hw -- echo '{"score":{a}}'
}

@test "several metrics are fitted at once, under either side's name" {
	printf '{"name":"%s","cycles":200,"energy_mj":50000}\n' a b >hw
	echo '{"name":"c","cycles":200}' >>hw
	exits 0 simfit -m cycles -m energy_mj=model_energy_j --param a=1:1000 hw -- echo '{"cycles":{a},"model_energy_j":{a}}'
	# Least squares of logarithms is the geometric mean: the fifth root of 200^3 * 50^2.
	holds '.[0] | (.value | near(114.87; 1e-4)) and (.error_factors | (.cycles | near(1.7411; 1e-3)) and (.energy_mj | near(2.2974; 1e-3)))'
	has err '1 measurement is missing'
	json2txt out | grep 'By metric: cycles 1.74×, energy_mj 2.30×'
	refuses 'has a positive "absent"' simfit -m cycles -m absent --param a=1:9 hw -- echo '{"cycles":{a}}'
}

@test "--choice fits the numbers for each word, and says if the data cannot tell" {
	table '3 * $x * $x'
	choose() { simfit --choice shape=line,square,broken --choice colour=red,blue "$@" hw -- sh -c \
		'case $1 in line) p=1 ;; square) p=2 ;; *) exit 1 ;; esac; awk "BEGIN { print \"{\\\"cycles\\\":\" $2 * $3 ^ $p \"}\" }"' sh '{shape}' "$A" '{x}' '{colour}'; }
	A='{a}' exits 0 choose --param a=0.1:100 --holdout family
	gives '[.name, (.value | (numbers | round) // .), .note]' \
		'["a",3,null] ["shape","square",null] ["colour","red","not determined by the data: blue fits as well"]'
	holds '.[0].holdout_error_factor | near(1; 1e-3)'
	json2txt out | grep -E '^shape +square'
	A=3 exits 0 choose
	gives .value '"square" "red"'
	refuses 'two words or more' simfit --choice shape=line hw -- true
}
