# Installing and packaging. The workflows find the tools and each other by relative paths, so an
# installed tree can be moved.
RELEASE = perfpipe-$(VERSION)
ROOT = $(DESTDIR)$(PREFIX)
MANUAL = $(notdir $(wildcard man/*.[157]))
SOURCES = Makefile install.mk README.md CHANGELOG.md LICENSE .ci .clang-format .clang-tidy .gitignore cmd completions examples lib man tests
MAINTAINER ?= The perfpipe authors <perfpipe@localhost>

.PHONY: install uninstall dist deb bundle

# deb and bundle each run this, perhaps at once, so it writes only under $(ROOT).
install: all completions
	install -d "$(ROOT)/bin" "$(ROOT)/lib/perfpipe/libexec" "$(ROOT)/share/doc/perfpipe" \
		"$(ROOT)/share/bash-completion/completions" "$(ROOT)/share/zsh/$(ZSH_FOLDER)" "$(ROOT)/share/fish/vendor_completions.d"
	install -m 755 $(PROGRAMS) "$(ROOT)/bin"
	install -m 755 $(HELPERS) "$(ROOT)/lib/perfpipe/libexec"
	cp -R --remove-destination examples/. "$(ROOT)/lib/perfpipe"
	rm "$(ROOT)"/lib/perfpipe/*.mk "$(ROOT)"/lib/perfpipe/*/*.[ch]
	chmod -R go+rX,go-w "$(ROOT)/lib/perfpipe"
	$(foreach w,$(WORKFLOWS),ln -sf ../lib/perfpipe/$w "$(ROOT)/bin/$(subst /,-,$w)" &&) true
	for page in $(MANUAL); do \
		install -d "$(ROOT)/share/man/man$${page##*.}" && install -m 644 man/$$page "$(ROOT)/share/man/man$${page##*.}" || exit; \
	done
	install -m 644 $(COMMANDS:%=$(BUILD)/completions/bash/%) "$(ROOT)/share/bash-completion/completions"
	install -m 644 $(COMMANDS:%=$(BUILD)/completions/zsh/_%) "$(ROOT)/share/zsh/$(ZSH_FOLDER)"
	install -m 644 $(COMMANDS:%=$(BUILD)/completions/fish/%.fish) "$(ROOT)/share/fish/vendor_completions.d"
	install -m 644 README.md CHANGELOG.md LICENSE $(wildcard */*/polaris-models.yaml) "$(ROOT)/share/doc/perfpipe"

ZSH_FOLDER ?= site-functions

uninstall:
	for name in $(COMMANDS); do \
		rm -f "$(ROOT)/bin/$$name" "$(ROOT)/share/bash-completion/completions/$$name" \
			"$(ROOT)/share/zsh/$(ZSH_FOLDER)/_$$name" "$(ROOT)/share/fish/vendor_completions.d/$$name.fish"; \
	done
	for page in $(MANUAL); do rm -f "$(ROOT)/share/man/man$${page##*.}/$$page"; done
	rm -rf "$(ROOT)/lib/perfpipe" "$(ROOT)/share/doc/perfpipe"

dist:
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --numeric-owner --exclude=__pycache__ --transform 's,^,$(RELEASE)/,' \
		-czf $(BUILD)/$(RELEASE).tar.gz $(SOURCES)

# dpkg-shlibdeps works out the libraries, and insists on a debian/control to do so.
DEB = $(abspath $(BUILD))/deb
deb: all completions
	rm -rf "$(DEB)"
	$(MAKE) install DESTDIR="$(DEB)/root" PREFIX=/usr ZSH_FOLDER=vendor-completions
	install -d "$(DEB)/debian" "$(DEB)/root/DEBIAN"
	cd "$(DEB)/root/usr" && strip $(TOOLS:%=bin/%) lib/perfpipe/libexec/* && gzip -9n share/man/*/* && \
		mv share/doc/perfpipe/LICENSE share/doc/perfpipe/copyright
	echo 'Source: perfpipe' >"$(DEB)/debian/control"
	cd "$(DEB)" && libraries=$$(dpkg-shlibdeps -O $(TOOLS:%=root/usr/bin/%)) && printf '%s\n' \
		'Package: perfpipe' 'Version: $(VERSION)' "Architecture: $$(dpkg --print-architecture)" \
		'Maintainer: $(MAINTAINER)' "Depends: $${libraries#*=}, jq (>= 1.6), curl" \
		'Recommends: git, valgrind, linux-perf' 'Section: devel' 'Priority: optional' \
		'Description: Unix filters for performance engineers' \
		' Correlate a simulator with hardware and calibrate it, gate a change, track a' \
		' history, and price a background service.' >root/DEBIAN/control
	dpkg-deb --root-owner-group --build "$(DEB)/root" $(BUILD)

# It runs from any folder, on a system whose glibc is no older than the one that it was built with.
BUNDLE = $(RELEASE)-linux-$(ARCH)
bundle: all completions
	rm -rf $(BUILD)/bundle
	$(MAKE) install DESTDIR= PREFIX="$(abspath $(BUILD))/bundle/$(BUNDLE)"
	.ci/bundle $(BUILD)/bundle/$(BUNDLE) $(CROSS)
	tar -C $(BUILD)/bundle --sort=name --owner=0 --group=0 --numeric-owner \
		-czf $(patsubst %/$(ARCH),%,$(BUILD))/$(BUNDLE).tar.gz $(BUNDLE)
