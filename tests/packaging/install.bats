#!/usr/bin/env bats
load ../helpers

# Each command has a page and completions, and the five jobs run.
jobs_run_from() {
	ls "$1/bin" >commands
	has commands ci-bisect
	(cd "$1/share/man/man1" && printf '%s\n' *) | sed 's/\.1.*//' | sort | diff <(sort commands) -
	for folder in "$1"/share/{bash-completion/completions,zsh/*,fish/*}; do
		(cd "$folder" && printf '%s\n' *) | sed 's/^_//; s/\.fish$//' | sort | diff <(sort commands) -
	done
	"$TESTS/packaging/jobs" "$1"
	PATH=/usr/bin:/bin exits 0 "$1/bin/polaris-demo"
	has out Geomean
}

@test "install from the tarball, use with the source gone, uninstall" {
	tar -xzf "$BUILD"/perfpipe-*.tar.gz
	make -s -j2 -C perfpipe-* install CFLAGS=-O0 DESTDIR="$PWD/stage" PREFIX=/opt/pp
	prefix=$PWD/stage/opt/pp
	mv perfpipe-* hidden
	cmp hidden/build/bin/holm "$prefix/bin/holm"
	jobs_run_from "$prefix"
	cp -r "$prefix/lib/perfpipe/gap9/sample/." "$prefix/lib/perfpipe/pytorch/sample/." .
	for command in 'gap9-validate --skip-run --baseline-metrics baseline.json' pytorch-compare 'telemetry-suite --phase local --part mmio' 'polaris-correlate --help'; do
		read -ra words <<<"$command"
		PATH=/usr/bin:/bin exits 0 "$prefix/bin/${words[0]}" "${words[@]:1}"
	done
	ls "$prefix"/share/{man/man1/holm.1,man/man5/perfpipe-records.5,man/man7/perfpipe.7,zsh/site-functions/_holm}
	make -s -C hidden uninstall DESTDIR="$PWD/stage" PREFIX=/opt/pp
	same "$(find stage ! -type d)" ''
}

@test "install from a clone" {
	[ -e "$ROOT/.git" ] || skip 'not a git checkout'
	git clone -q "file://$ROOT" clone
	make -s -j2 -C clone install CFLAGS=-O0 PREFIX="$PWD/prefix"
	rm -rf clone
	jobs_run_from "$PWD/prefix"
}

@test "the package names its dependencies, and runs" {
	dpkg-deb --field "$BUILD"/perfpipe_*.deb Depends >depends
	for package in libcmark-gfm libcminpack libcsv libexpat libgumbo libjansson libxlsxwriter libyaml libzip zlib1g jq curl; do has depends $package; done
	dpkg-deb --extract "$BUILD"/perfpipe_*.deb root
	jobs_run_from "$PWD/root/usr"
}
