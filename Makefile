VERSION = 0.3.0
PREFIX ?= /usr/local
# Not from the environment, where the name is common: `make clean` removes it.
BUILD = build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# make ARCH=aarch64 cross-builds, in a folder of its own.
ARCH := $(shell uname -m)
ifneq ($(ARCH),$(shell uname -m))
CROSS = $(ARCH)-linux-gnu-
BUILD = build/$(ARCH)
CC = $(CROSS)gcc
AR = $(CROSS)ar
PKG_CONFIG = $(CROSS)pkg-config
EMULATOR = qemu-$(ARCH)
else
CROSS =
EMULATOR =
endif

TOOLS = $(basename $(notdir $(wildcard cmd/*)))
PROGRAMS = $(TOOLS:%=$(BUILD)/bin/%)
LIBRARY = $(BUILD)/libperfpipe.a

# What each program links besides lib/ and COMMON_LIBS. libcsv has no pkg-config file.
# xlsxwriter's, on Debian 13, asks for minizip, whose zip.h would hide libzip's.
package_libs = $(shell $(PKG_CONFIG) --libs $1)
PACKAGES = jansson yaml-0.1 libcmark-gfm gumbo zlib libzip expat cminpack libprotobuf-c
COMMON_LIBS = $(call package_libs,zlib) -lm
LIBS_md2metrics = $(call package_libs,libcmark-gfm gumbo yaml-0.1) -lcsv
LIBS_bench2json = $(call package_libs,jansson yaml-0.1 expat libzip libcmark-gfm gumbo) -lcsv
LIBS_simrun = $(call package_libs,yaml-0.1)
LIBS_simfit = $(call package_libs,yaml-0.1 cminpack)
LIBS_steptest = $(call package_libs,yaml-0.1)
LIBS_leveltest = $(call package_libs,yaml-0.1)
LIBS_devbench = $(call package_libs,yaml-0.1)
LIBS_benchgate = $(call package_libs,yaml-0.1)
LIBS_prof2json = $(call package_libs,libprotobuf-c)
LIBS_json2xlsx = -lxlsxwriter

# Deferred and remembered, so that `make deps all` asks pkg-config after the packages are there.
PACKAGE_CFLAGS = $(eval PACKAGE_CFLAGS := $(shell $(PKG_CONFIG) --cflags $(PACKAGES)))$(PACKAGE_CFLAGS)
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla
# Fused multiply-add would change the last digit of results from one machine to the next.
LANGUAGE = -std=c11 -ffp-contract=off -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DVERSION='"$(VERSION)"' \
	-Ilib -I$(BUILD)/generated $(PACKAGE_CFLAGS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $1))
AFTER_DEPS = $(filter deps,$(MAKECMDGOALS))
WITH_TOOLS = PATH="$(abspath $(BUILD))/bin:$(abspath $(BUILD))/libexec:$$PATH"

.PHONY: all deps clean
# make V=1 shows the commands.
$(V).SILENT:
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(PROGRAMS)

# What the other goals on the command line need. Alone, or beside a goal with no row, it is all
# that the tests need.
NEEDS_all = build
NEEDS_install = build run
NEEDS_demo = build run
NEEDS_deb = build deb
NEEDS_bundle = build bundle
NEEDS_lint = test lint
OTHER_GOALS = $(patsubst demo-%,demo,$(filter-out deps clean,$(MAKECMDGOALS)))
deps:
	.ci/deps $(or $(foreach goal,$(OTHER_GOALS),$(or $(NEEDS_$(goal)),test)),test) $(if $(CROSS),$(ARCH))

clean:
	rm -rf $(BUILD)

$(BUILD)/obj: | $(AFTER_DEPS)
	echo "building in $(BUILD); make V=1 shows the commands" >&2
	mkdir -p $@

$(BUILD)/obj/%.o: %.c Makefile | $(AFTER_DEPS) $(BUILD)/obj
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Debian 13's expat deprecates XML_GetCurrentLineNumber for a function that Debian 12's lacks.
$(BUILD)/obj/cmd/bench2json/xml.o: WARNINGS += -Wno-deprecated-declarations

$(LIBRARY): $(call objects,lib/*/*.c)
	rm -f $@
	$(AR) rcs $@ $^

$(PROGRAMS): $(BUILD)/bin/%: $$(call objects,cmd/$$*.c cmd/$$*/*.c cmd/$$*/*/*.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS_$*) $(COMMON_LIBS) $(LDLIBS)

-include examples/examples.mk completions/completions.mk tests/tests.mk man/readme.mk install.mk
-include $(wildcard lib/*/*.mk cmd/*/*.mk tests/*/*.mk)
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
