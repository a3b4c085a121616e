# From `TOOL --list-options` (name, letter, argument, help) to a zsh completion.
BEGIN {
	print "#compdef " tool
	print "_arguments -s -S \\"
}

{
	gsub(/\[|\]|:/, "\\\\&", $4)
	gsub(/'/, "'\\''", $4)
	if ($3 == "")
		action = ""
	else if ($3 == "FILE")
		action = ":file:_files"
	else if ($3 == "DIR")
		action = ":folder:_files -/"
	else if ($3 ~ /^[a-z0-9-]+(\|[a-z0-9-]+)+$/) {
		gsub(/\|/, " ", $3)
		action = ":choice:(" $3 ")"
	} else
		action = ":" $3 ": "
	print "\t'*--" $1 "[" $4 "]" action "' \\"
	if ($2 != "")
		print "\t'*-" $2 "[" $4 "]" action "' \\"
}

END {
	print "\t'*:file:_files'"
}
