# shellcheck shell=sh disable=SC2034 # $verbosity is for the scripts
# set_verbosity LEVEL: the tools' option for one of Python's logging levels, in $verbosity.
set_verbosity() {
	case $(printf '%s' "$1" | tr '[:lower:]' '[:upper:]') in
	DEBUG) verbosity=--verbose ;;
	INFO) verbosity= ;;
	WARNING | ERROR | CRITICAL) verbosity=--quiet ;;
	*) die "--loglevel must be DEBUG, INFO, WARNING, ERROR or CRITICAL, got '$1'" ;;
	esac
}
