#!/usr/bin/env bats
load helpers

@test "RFC 4180, over the union of all fields" {
	lines '{"a":"x,\"y\"\nz","b":12345678901234}' '{"c":[1,2],"b":null,"a":true}' | exits 0 json2csv
	printf 'a,b,c\r\n"x,""y""\nz",12345678901234,\r\ntrue,,"[1,2]"\r\n' | cmp - out
}

@test "what a spreadsheet would run stays text, but negative numbers stay numbers" {
	lines '{"=h":"=1+1","b":"@x","c":"-1+1","d":-1,"e":"\t=1"}' | exits 0 json2csv --lf
	same "$(cat out)" "$(lines "'=h,b,c,d,e" "'=1+1,'@x,'-1+1,-1,\"'"$'\t'"=1\"")"
}

@test "columns, titles, sorting and a limit" {
	lines '{"n":"a","v":2}' '{"n":"b"}' '{"n":"c","v":10}' '{"n":"d","v":2}' >in
	exits 0 json2csv --lf --columns v=Value,n --sort -v in
	same "$(paste -sd' ' out)" 'Value,n 10,c 2,a 2,d ,b'
	exits 0 json2csv --lf -c n -s v,-n -n 2 in
	same "$(paste -sd' ' out)" 'n d a'
	has err 'leaves out 2 of 4 rows'
}
