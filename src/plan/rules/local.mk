libtfhush_a_SOURCES += src/plan/rules/match.c src/plan/rules/match.h
libtfhush_a_SOURCES += src/plan/rules/apply.c src/plan/rules/apply.h
libtfhush_a_SOURCES += src/plan/rules/noise.c src/plan/rules/noise.h
