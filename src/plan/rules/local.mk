libtfhush_a_SOURCES += src/plan/rules/match.c src/plan/rules/match.h
