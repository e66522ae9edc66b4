# The generated files are distributed, so that a release builds without re2c and bison.
generated_grammar = grammar/json_scanner.h

BUILT_SOURCES += $(generated_grammar)
MAINTAINERCLEANFILES += $(generated_grammar)
libtfhcore_a_SOURCES += $(generated_grammar)
EXTRA_DIST += grammar/json.re

RE2C_COMMAND = $(MKDIR_P) grammar && $(RE2C) -W -Werror --no-generation-date --no-version -i

grammar/json_scanner.h: grammar/json.re
	$(AM_V_GEN)$(RE2C_COMMAND) -o $@ $(srcdir)/grammar/json.re
