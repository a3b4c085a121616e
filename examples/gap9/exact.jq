# jq holds numbers as doubles. These read and write JSON so that a long integer keeps every digit:
# in between it is an object, {"digits": "9007199254740993"}.

# jq 1.6's join copies all that it has at each step.
def joined($separator): .[:1] + (.[1:] | map($separator + .)) | add // "";

# From text. A quote inside a string has a backslash before it, so the pattern finds only values.
def read_exact:
	"(?<key>[a-z_]\": *)(?<n>-?[0-9]{16,})(?![0-9.eE])" as $long
	| if test($long) then split("\n") | map(gsub($long; "\(.key){\"digits\":\"\(.n)\"}")) | joined("\n") else . end
	| ltrimstr("\ufeff") | fromjson;

def is_exact: type == "object" and keys == ["digits"];
def rounded: if is_exact then .digits | tonumber else . end;

# To text, for jq -r: on one line, or indented.
def one_line: tojson | gsub("\\{\"digits\":\"(?<n>-?[0-9]+)\"\\}"; .n);

def indented($margin):
	def block($open; $close): "\($open)\n\($margin)  \(joined(",\n\($margin)  "))\n\($margin)\($close)";
	if is_exact then .digits
	elif type == "object" and length > 0
	then to_entries | map("\(.key | tojson): \(.value | indented($margin + "  "))") | block("{"; "}")
	elif type == "array" and length > 0 then map(indented($margin + "  ")) | block("["; "]")
	else tojson end;
def indented: if tojson | contains("{\"digits\":") then indented("") else . end;
