libtfhush_a_SOURCES += \
	src/rules/align.c src/rules/align.h \
	src/rules/apply.c src/rules/apply.h \
	src/rules/expand/callers.c src/rules/expand/callers.h \
	src/rules/expand/expand.c src/rules/expand/expand.h \
	src/rules/expand/override_file.c src/rules/expand/override_file.h \
	src/rules/expand/spell.c src/rules/expand/spell.h \
	src/rules/filter.c src/rules/filter.h \
	src/rules/match.c src/rules/match.h \
	src/rules/matcher.c \
	src/rules/noise.c src/rules/noise.h \
	src/rules/obey/entries.c \
	src/rules/obey/obey.h \
	src/rules/obey/round.c src/rules/obey/round.h \
	src/rules/obey/verify.c \
	src/rules/protect.c src/rules/protect.h \
	src/rules/rules_file.c src/rules/rules_file.h \
	src/rules/sieve.c src/rules/sieve.h \
	src/rules/tree.h \
	src/rules/unsure.c src/rules/unsure.h \
	src/rules/use.c src/rules/use.h \
	src/rules/when.c src/rules/when.h
