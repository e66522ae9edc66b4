libtfhush_a_SOURCES += \
	src/changes/change_set.c src/changes/change_set.h \
	src/changes/difference.c src/changes/difference.h \
	src/changes/document.c src/changes/document.h \
	src/changes/edit_notes.h \
	src/changes/ignored.c src/changes/ignored.h \
	src/changes/json/change.c src/changes/json/change.h \
	src/changes/json/configuration.c src/changes/json/configuration.h \
	src/changes/json/plan_json.c src/changes/json/plan_json.h \
	src/changes/json/prior_state.c src/changes/json/prior_state.h \
	src/changes/json/values.c \
	src/changes/pairing.c src/changes/pairing.h \
	src/changes/parts.c src/changes/parts.h \
	src/changes/suspected.c src/changes/suspected.h \
	src/changes/symbol_text.c src/changes/symbol_text.h \
	src/changes/write_only.c src/changes/write_only.h
