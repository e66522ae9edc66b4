libtfhush_a_SOURCES += src/plan/change_set.h src/plan/difference.c src/plan/difference.h
libtfhush_a_SOURCES += src/plan/change_set.c src/plan/layout.h
libtfhush_a_SOURCES += src/plan/pairing.c src/plan/pairing.h
libtfhush_a_SOURCES += src/plan/plan_json.c src/plan/plan_json.h src/plan/plan_json_values.c
libtfhush_a_SOURCES += src/plan/plan_json_change.c src/plan/plan_json_change.h
libtfhush_a_SOURCES += src/plan/plan_json_config.c src/plan/plan_json_config.h
