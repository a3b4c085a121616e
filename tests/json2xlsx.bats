#!/usr/bin/env bats
load helpers

book() {
	exits 0 json2xlsx -o book.xlsx "$@"
	"$PYTHON" "$TESTS/workbook.py" book.xlsx >out
}

@test "typed cells under a bold, frozen header with a filter" {
	echo '{"name":"a rather long name for a test","n":1234,"x":0.5,"on":true,"id":"007","big":9007199254740993}' | book
	gives '.values[1]' '["a rather long name for a test",1234,0.5,true,"007","9007199254740993"]'
	gives '[.bold, .frozen, .filter, .width > 29, .formats[1:3]]' '[true,"A2","A1:F2",true,["#,##0","0.000"]]'
}

@test "comparisons get live formulas with stored values, colours, an S-curve and a scatter" {
	book "$DATA/judged.ndjson"
	gives '[.name, .charts]' '["Records",[]] ["S-curve",[{"kind":"lineChart","series":2}]] ["Scatter",[{"kind":"scatterChart","series":2}]] ["No ratio",[]]'
	holds '.[0] | .formulas[:2] == ["=E2/D2", "=(E2-D2)/D2*100"] and .values[1][5] == 1.01 and .coloured == ["F2:F6", "I2:I6"]'
	holds '.[1].values[1:] | map(.[2:4]) == [[0.5, 1], [0.8, 1], [1.01, 1], [1.07, 1], [null, null]]'
	holds '.[1].values[1:] | map(.[8]) | .[:3] == [4, 0.5, 1.07] and (.[3] | near(0.905)) and (.[4] | near(0.5 * 0.8 * 1.01 * 1.07 | sqrt | sqrt))'
}

@test "the S-curve names its points, and both charts say which rows they leave out" {
	{
		lines '{"model":"b","hardware":"n150","metric":"score","baseline":1,"candidate":3,"ratio":3}'
		lines '{"model":"a","hardware":"n150","metric":"score","baseline":1,"candidate":2,"ratio":2}'
		lines '{"model":"c","hardware":"n150","metric":"score","baseline":4,"candidate":null,"ratio":null,"match":"baseline_only"}'
		printf '{"model":"%s","hardware":"n150","metric":"score","baseline":5,"ratio":null,"candidate_reason":"=no workload"}\n' d e
	} | book
	jq -c 'select(.name != "Answer")' out >charts && mv charts out
	# shellcheck disable=SC2016 # a range of cells
	holds '.[1] | .categories[0] == "\u0027S-curve\u0027!$M$2:$M$3" and (.values[1:3] | map(.[12])) == ["a", "b"]'
	gives .titles '[] ["Ratios in rising order (2 of 5 rows shown)"] ["Candidate against baseline (2 of 5 rows shown)"] []'
	holds '[(.[1].values | map(.[10])), (.[2].values | map(.[2]))] | all(.[0] | startswith("Not in the chart: 3 of 5 rows"))
		and all(.[1:3] == ["2: =no workload", "1: not in the candidate"])'
	holds '.[3].values[1:3] == [["c, n150, score", 4, null, "not in the candidate"], ["d, n150, score", 5, null, "=no workload"]]'
}

@test "an infinite ratio is an empty cell" {
	lines '{"baseline":0,"candidate":1,"ratio":Infinity,"z":1}' '{"baseline":0,"candidate":1,"ratio":1e999,"z":1}' | book
	gives '.values[1:]' '[[0,1,null,1],[0,1,null,1]]'
}

@test "=1+1 is text, and characters that XML forbids do no harm" {
	printf '%s\n' '{"name":"=1+1","odd":"a\u0000\uffff\u0007<&"}' | book
	gives '[.values[1][0], .formulas]' '["=1+1",[]]'
}

@test "sheet names are made legal and distinct" {
	for name in 0123456789012345678901234567890A 0123456789012345678901234567890B "'a/b[c]\\u0001'" É é History; do
		printf '{"g":"%s"}\n' "$name"
	done | book --by g
	gives .name '"0123456789012345678901234567890" "012345678901234567890123456 (2)" "_a_b_c___" "É" "é (2)" "History (2)"'
}

@test "a sheet for each input" {
	book --no-charts "$DATA/measured.ndjson" "$DATA/judged.ndjson"
	gives '[.name, (.values | length)]' '["measured",4] ["judged",6]'
}

@test "32,768 characters are cut, with a warning" {
	jq -nc '{text: ("é" * 32768)}' | book
	has err 'row 2, column 1: text is cut'
	gives '.values[1][0] | length' 32767
}

@test "to a pipe, the same bytes each time; never to a terminal" {
	export SOURCE_DATE_EPOCH=1700000000
	json2xlsx -o book.xlsx "$DATA/judged.ndjson"
	json2xlsx "$DATA/judged.ndjson" | cmp - book.xlsx
	exits 2 on_terminal json2xlsx "$DATA/judged.ndjson"
	has out 'cannot go to a terminal'
	no_temporary_files
}

@test "no records make an empty workbook; a link stays a link, and a mode stays" {
	install -m 600 /dev/null real.xlsx
	ln -s real.xlsx book.xlsx
	book </dev/null
	gives .name '"Records"'
	same "$(stat -c %F:%a book.xlsx real.xlsx | paste -sd' ')" 'symbolic link:777 regular file:600'
}

@test "a correlation opens on its answer, with a series for each simulator; the records stay first" {
	printf '{"model":"m","arm":"%s","metric":"score","baseline":1,"candidate":%s,"ratio":%s}\n' '=x' 2 2 y 4 4 >in
	book --sides measured,simulated in
	gives '[.name, .active, .charts[].series]' '["Records",false] ["Answer",true] ["S-curve",false,3] ["Scatter",false,3]'
	holds '.[1].values[2][0] | startswith("Simulated against measured (y, score): error factor 4.00×, MAPE 300%")'
	book --limit 1 in
	lacks out Answer
}

@test "a long answer has a row tall enough for its lines" {
	printf '{"model":"%0200d","metric":"score","baseline":1,"candidate":%s,"ratio":%s}\n' 1 2 2 2 4 4 | book
	holds '.[1] | (.values[1][0] | length) > 2 * .width and .height >= 45'
}
