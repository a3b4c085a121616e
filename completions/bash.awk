# From `TOOL --list-options` (name, letter, argument, help) to a bash completion.
{
	names = names " --" $1
	if ($3 == "")
		next
	if ($3 == "FILE")
		action = "compopt -o default"
	else if ($3 == "DIR")
		action = "compopt -o dirnames"
	else if ($3 ~ /^[a-z0-9-]+(\|[a-z0-9-]+)+$/) {
		gsub(/\|/, " ", $3)
		action = "mapfile -t COMPREPLY < <(compgen -W '" $3 "' -- \"$2\")"
	} else
		action = ":"
	cases = cases "\t--" $1 ($2 == "" ? "" : " | -" $2) ") " action "; return ;;\n"
}

END {
	print "_" tool "() {"
	printf "\tcase $3 in\n%s\tesac\n", cases
	print "\tif [[ $2 == -* ]]; then"
	print "\t\tmapfile -t COMPREPLY < <(compgen -W '" substr(names, 2) "' -- \"$2\")"
	print "\telse\n\t\tcompopt -o default\n\tfi\n}"
	print "complete -F _" tool " " tool
}
