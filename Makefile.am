# One non-recursive build. Each folder's local.mk lists what the folder holds.

AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(builddir)/grammar -I$(srcdir)/grammar \
	$(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wvla -Wno-missing-field-initializers $(WERROR)
ARFLAGS = cr

# libtfhcore.a is what the schema compiler needs: base, syntax, value and schema.
# libtfhush.a is the rest, with the compiled schemas.
noinst_LIBRARIES = libtfhcore.a libtfhush.a
libtfhcore_a_SOURCES =
libtfhush_a_SOURCES =
tfhush_LDADD = libtfhush.a libtfhcore.a $(DEPS_LIBS) -lm
# For the test programs.
LDADD = $(tfhush_LDADD) $(CMOCKA_LIBS)

bin_PROGRAMS = tfhush
tfhush_SOURCES =
noinst_PROGRAMS =
BUILT_SOURCES =
CLEANFILES =
MAINTAINERCLEANFILES =
EXTRA_DIST = $(wildcard $(srcdir)/bench/*.py) bootstrap docs testdata .pre-commit-hooks.yaml \
	$(wildcard $(srcdir)/providers/measure/*.py $(srcdir)/providers/replay/*.py) \
	providers/README.md providers/never-read.tsv

dist_man_MANS = man/tfhush.1 man/tfhush-rules.5
dist_doc_DATA = README.md CHANGELOG.md
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
dist_bashcompletion_DATA = completion/tfhush.bash
dist_zshcompletion_DATA = completion/_tfhush

include grammar/local.mk
include src/base/local.mk
include src/changes/local.mk
include src/cli/local.mk
include src/config/local.mk
include src/eval/local.mk
include src/lint/local.mk
include src/lsp/local.mk
include src/path/local.mk
include src/plan/local.mk
include src/report/local.mk
include src/rules/local.mk
include src/run/local.mk
include src/schema/local.mk
include src/secrets/local.mk
include src/syntax/local.mk
include src/value/local.mk
include tests/local.mk

# The manual's pages and the examples go beside README.md, so its links hold.
install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(docdir)/docs" "$(DESTDIR)$(docdir)/examples"
	$(INSTALL_DATA) $(srcdir)/docs/*.md "$(DESTDIR)$(docdir)/docs"
	cp -R $(srcdir)/testdata/examples/. "$(DESTDIR)$(docdir)/examples"
	chmod -R u+w,a+rX "$(DESTDIR)$(docdir)/examples"

uninstall-local:
	rm -rf "$(DESTDIR)$(docdir)/docs" "$(DESTDIR)$(docdir)/examples"

# For example: make bench BENCH='--only folders /path/to/repository'
bench: tfhush
	PYTHONPATH=$(srcdir) python3 -B -m bench ./tfhush $(BENCH)
.PHONY: bench
