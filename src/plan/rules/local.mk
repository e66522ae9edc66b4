libtfhush_a_SOURCES += src/plan/rules/apply.c src/plan/rules/apply.h
libtfhush_a_SOURCES += src/plan/rules/match.c src/plan/rules/match.h
libtfhush_a_SOURCES += src/plan/rules/noise.c src/plan/rules/noise.h
libtfhush_a_SOURCES += src/plan/rules/unsure.c src/plan/rules/unsure.h
libtfhush_a_SOURCES += src/plan/rules/use.c src/plan/rules/use.h
