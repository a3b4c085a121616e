# From `TOOL --list-options` (name, letter, argument, help) to a fish completion.
{
	gsub(/'/, "'\\''", $4)
	if ($3 == "")
		action = ""
	else if ($3 == "FILE")
		action = " -r -F"
	else if ($3 == "DIR")
		action = " -x -a '(__fish_complete_directories)'"
	else if ($3 ~ /^[a-z0-9-]+(\|[a-z0-9-]+)+$/) {
		gsub(/\|/, " ", $3)
		action = " -x -a '" $3 "'"
	} else
		action = " -x"
	print "complete -c " tool " -l " $1 ($2 == "" ? "" : " -s " $2) action " -d '" $4 "'"
}
