# shellcheck shell=bash disable=SC2034 # the variable is for the test files
F=$DATA/formats

# gate OLD NEW STATUS: both ways of comparing two files end so. joincorr takes the samples' mean.
gate() {
	cp "$2" "rival.${2##*.}"
	bench2json -q "$1" "rival.${2##*.}" | abtest -q | exits "$3" benchgate
	bench2json -q "$1" >base
	bench2json -q "$2" | joincorr -q --dup mean base | exits "$3" benchgate
}

# worse FILE SED-SCRIPT: the file passes the gate against itself, and fails it once edited.
worse() {
	local new=new.${1##*.}
	sed -E "$2" "$1" >"$new"
	gate "$1" "$1" 0
	gate "$1" "$new" 1
}
