#!/usr/bin/env bats
load ../helpers

BUNDLE=$BUILD/$RELEASE-linux-$(uname -m).tar.gz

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
	tar -xzf "$BUILD/$RELEASE.tar.gz"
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
	dpkg-deb --field "$BUILD/${RELEASE/-/_}"_*.deb Depends >depends
	for package in libcmark-gfm libcminpack libcsv libexpat libgumbo libjansson libxlsxwriter libyaml libzip zlib1g jq curl; do has depends $package; done
	dpkg-deb --extract "$BUILD/${RELEASE/-/_}"_*.deb root
	jobs_run_from "$PWD/root/usr"
}

@test "the bundle runs from any folder, on its own libraries, which have their licences" {
	mkdir 'a bundle' links
	tar -C 'a bundle' --strip-components 1 -xzf "$BUNDLE"
	prefix="$PWD/a bundle"
	jobs_run_from "$prefix"
	ln -s "$prefix"/bin/* links
	for program in links/bench2json links/json2xlsx links/simfit "$prefix/lib/perfpipe/libexec/jq"; do
		# ldd would take $ORIGIN from the link, and the kernel does not.
		LD_LIBRARY_PATH=/usr/lib/$(cc -print-multiarch) LD_TRACE_LOADED_OBJECTS=1 "$program"
	done >loaded
	same "$(grep -F '=>' loaded | grep -vF "=> $prefix/" | awk '{ print $1 }' | sort -u | xargs)" 'libc.so.6 libm.so.6'
	for library in "$prefix"/lib/perfpipe/lib/*; do
		package=$(sed -n "s/^${library##*/}: \([^,]*\),.*/\1/p" "$prefix/share/doc/perfpipe/licences/SOURCES")
		grep -qi copyright "$prefix/share/doc/perfpipe/licences/$package"
	done
}

@test "the bundle changes neither the environment nor the jq of a user's commands" {
	tar --strip-components 1 -xzf "$BUNDLE"
	export PATH=$PWD/bin:/usr/bin:/bin
	unset LD_LIBRARY_PATH
	# shellcheck disable=SC2016 # for the command's shell
	exits 0 ci-check --history history/ --log --commit a1 --allow-nothing-compared \
		--command 'echo "$(command -v jq) ${LD_LIBRARY_PATH-unset}" >seen; echo "{\"name\":\"a\",\"cycles\":1}"'
	same "$(cat seen)" '/usr/bin/jq unset'
}
