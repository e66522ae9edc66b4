# The generated files are distributed, so that a release builds without re2c and bison.
generated_grammar = grammar/hcl_parser.c grammar/hcl_parser.h grammar/hcl_scanner.h \
	grammar/json_scanner.h

BUILT_SOURCES += $(generated_grammar)
MAINTAINERCLEANFILES += $(generated_grammar)
libtfhcore_a_SOURCES += $(generated_grammar)
EXTRA_DIST += grammar/hcl.re grammar/hcl.y grammar/json.re

run_re2c = $(MKDIR_P) grammar && $(RE2C) -W -Werror --no-generation-date --no-version -i

grammar/hcl_scanner.h: grammar/hcl.re
	$(AM_V_GEN)$(run_re2c) -o $@ $(srcdir)/grammar/hcl.re

grammar/json_scanner.h: grammar/json.re
	$(AM_V_GEN)$(run_re2c) -o $@ $(srcdir)/grammar/json.re

# Each has a run of its own, so that neither depends on which of the two is newer.
run_bison = $(MKDIR_P) grammar && $(BISON) -Wall -Wno-precedence -Werror --no-lines

grammar/hcl_parser.c: grammar/hcl.y
	$(AM_V_GEN)$(run_bison) --defines=$@.h -o $@ $(srcdir)/grammar/hcl.y && rm $@.h

grammar/hcl_parser.h: grammar/hcl.y
	$(AM_V_GEN)$(run_bison) --defines=$@ -o $@.c $(srcdir)/grammar/hcl.y && rm $@.c
