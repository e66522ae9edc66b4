libtfhush_a_SOURCES += src/plan/json/ahead.c src/plan/json/ahead.h
libtfhush_a_SOURCES += src/plan/json/change.c src/plan/json/change.h
libtfhush_a_SOURCES += src/plan/json/configuration.c src/plan/json/configuration.h
libtfhush_a_SOURCES += src/plan/json/plan_json.c src/plan/json/plan_json.h
libtfhush_a_SOURCES += src/plan/json/values.c
