#!/usr/bin/env bats
load helpers

@test "a null p is outside the family" {
	lines '{"p":0.01}' '{"p":null}' '{"p":0.04}' | exits 0 holm
	gives '[.p_adj, .reject, .family_size]' '[0.02,true,2] [null,null,2] [0.04,true,2]'
}

@test "methods, alpha and families" {
	lines '{"g":1,"q":0.01}' '{"g":2,"q":0.03}' '{"g":1,"q":0.04}' >in
	exits 0 holm -f q --method bonferroni --by g --alpha 0.025 in
	gives '[.p_adj, .reject]' '[0.02,true] [0.03,false] [0.08,false]'
	exits 0 holm -f q --method bh in
	gives .p_adj '0.03 0.04 0.04'
}

@test "a second pass replaces the first one's fields" {
	lines '{"p":0.01}' '{"p":0.04}' | holm | holm --method bonferroni | exits 0 json2csv --lf
	same "$(cat out)" "$(lines p,p_adj,reject,family_size 0.01,0.02,true,2 0.04,0.08,false,2)"
}

@test "a p outside 0 to 1 is an error" {
	echo '{"p":1.5}' | refuses 'stdin:1: "p" must be from 0 to 1, got 1.5' holm
}

@test "a large family, most of which is adjusted to 1" {
	{ yes '{"p":0.5}' | head -97 || true; lines '{"p":0.03}' '{"p":0.001}' '{"p":0.0001}'; } | exits 0 holm
	holds '(.[:98] | all(.p_adj == 1)) and (.[98].p_adj | near(0.099)) and (.[99].p_adj | near(0.01))'
}
