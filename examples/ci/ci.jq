# The text that ci.sh and arms.sh take apart.

# From `git config --null --list`: a config file with the settings that fetching needs. git resolves a
# submodule's relative URL against the last URL of "origin", and fetches from the first.
def fetch_settings($checkout; $origin):
	split("\u0000") + ["remote.origin.url\n" + $origin] | .[]
	| select(test("^((remote|url|http|credential|protocol|filter|lfs)\\.|core\\.(sshcommand|askpass)\n)"))
	| capture("^(?<section>[^.]*)\\.((?<subsection>.*)\\.)?(?<name>[^.\n]*)(\n(?<value>[\\s\\S]*))?$")
	| if .section == "remote" and .name == "url" and (.value | test("^[/~]|:") | not) then .value = "\($checkout)/\(.value)" else . end
	| "[\([.section, (.subsection | values | tojson)] | join(" "))]\n\t\(.name) = \(.value // "true" | tojson)";

# $PWD is the tree's by the time the command runs.
def environment: env | del(.PWD, .OLDPWD, ._);

# All that might be the name of a file in a piece of shell. It is generous, and runs nothing.
def words:
	environment as $variables
	| [scan("(?:\"[^\"]*\"|'[^']*'|\\\\.|[^\\s;&|()<>'\"`])+") | gsub("[\"'\\\\]"; "")
		| gsub("\\$\\{?(?<name>\\w+)\\}?"; $variables[.name] // ".")
		| (., splits("[=:]"), splits("[\\s;&|()<>=:]+")) | select(. != "")
		| if startswith("~/") then "\(env.HOME)\(.[1:])" else . end]
	| unique[];

# What a variable names, as PATH and CARGO_TARGET_DIR do, and where pip installs for a user.
def variable_places: environment[] | split(":")[], "\(env.HOME)/.local/bin" | select(startswith("/"));

# A program's libraries lie beside its folder.
def with_libraries: ., (capture("^(?<prefix>.*)/bin(/[^/]*)?$") | .prefix + ("/lib", "/lib64"));

def search_folders($words):
	environment | to_entries[] | select((.key | test(".PATH$|LIB$")) and (.key | IN($words[]) | not))
	| .value | split(":")[] | select(startswith("/"));
