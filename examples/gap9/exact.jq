# jq holds numbers as doubles. These read and write JSON so that a long integer keeps every digit:
# in between it is an object, {"digits": "9007199254740993"}.

# From text. A quote inside a string has a backslash before it, so the pattern finds only values.
def read_exact:
	split("\n")
	| map(gsub("(?<key>[a-z_]\": *)(?<n>-?[0-9]{16,})(?![0-9.eE])"; "\(.key){\"digits\":\"\(.n)\"}"))
	| join("\n") | ltrimstr("\ufeff") | fromjson;

def is_exact: type == "object" and keys == ["digits"];
def rounded: if is_exact then .digits | tonumber else . end;

# To text, for jq -r: on one line, or indented.
def one_line: tojson | gsub("\\{\"digits\":\"(?<n>-?[0-9]+)\"\\}"; .n);

def indented($margin):
	def block($open; $close): "\($open)\n\($margin)  \(join(",\n\($margin)  "))\n\($margin)\($close)";
	if is_exact then .digits
	elif type == "object" and length > 0
	then to_entries | map("\(.key | tojson): \(.value | indented($margin + "  "))") | block("{"; "}")
	elif type == "array" and length > 0 then map(indented($margin + "  ")) | block("["; "]")
	else tojson end;
def indented: indented("");
