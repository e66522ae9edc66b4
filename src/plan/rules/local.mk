libtfhush_a_SOURCES += src/plan/rules/match.c src/plan/rules/match.h
libtfhush_a_SOURCES += src/plan/rules/apply.c src/plan/rules/apply.h
libtfhush_a_SOURCES += src/plan/rules/noise.c src/plan/rules/noise.h
libtfhush_a_SOURCES += src/plan/rules/callers.c src/plan/rules/callers.h
libtfhush_a_SOURCES += src/plan/rules/expand.c src/plan/rules/expand.h
libtfhush_a_SOURCES += src/plan/rules/override_file.c src/plan/rules/override_file.h
libtfhush_a_SOURCES += src/plan/rules/spell.c src/plan/rules/spell.h
