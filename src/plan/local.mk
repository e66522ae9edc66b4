libtfhush_a_SOURCES += \
	src/plan/address.c src/plan/address.h \
	src/plan/edit/blocks.c \
	src/plan/edit/comparison.h \
	src/plan/edit/edit.c src/plan/edit/edit.h \
	src/plan/edit/lines.c \
	src/plan/edit/notes.c \
	src/plan/edit/renames.c \
	src/plan/edit/sameness.c \
	src/plan/edit/units.c \
	src/plan/inputs/cli_args.c src/plan/inputs/cli_args.h \
	src/plan/inputs/find_state.c src/plan/inputs/find_state.h \
	src/plan/inputs/state.c src/plan/inputs/state.h \
	src/plan/inputs/state_object.c \
	src/plan/inputs/variables.c src/plan/inputs/variables.h \
	src/plan/inputs/workspace.c src/plan/inputs/workspace.h \
	src/plan/link.c src/plan/link.h \
	src/plan/object/attribute.c \
	src/plan/object/body.c \
	src/plan/object/builtin.c \
	src/plan/object/derived.c \
	src/plan/object/equivalence.c src/plan/object/equivalence.h \
	src/plan/object/ignore.c \
	src/plan/object/json_meaning.c \
	src/plan/object/marks.c \
	src/plan/object/object.c src/plan/object/object.h \
	src/plan/object/planner.c src/plan/object/planner.h \
	src/plan/object/replace.c \
	src/plan/object/schemaless.c \
	src/plan/object/set.c \
	src/plan/object/suppressed.c \
	src/plan/object/unsure.c \
	src/plan/object/when.c \
	src/plan/offline/aws_policy.c \
	src/plan/offline/aws_settings.c \
	src/plan/offline/go_json.c \
	src/plan/offline/google_policy.c \
	src/plan/offline/offline.c src/plan/offline/offline.h \
	src/plan/offline/reading.h \
	src/plan/offline/sdk_order.c \
	src/plan/offline/texts.c \
	src/plan/plan.c src/plan/plan.h \
	src/plan/symbolic/baseline.c \
	src/plan/symbolic/certainty.c src/plan/symbolic/certainty.h \
	src/plan/symbolic/objects.c \
	src/plan/symbolic/readings.c \
	src/plan/symbolic/repetition.c \
	src/plan/symbolic/rewording.c src/plan/symbolic/rewording.h \
	src/plan/symbolic/spelling.c src/plan/symbolic/spelling.h \
	src/plan/symbolic/stand_in.c src/plan/symbolic/stand_in.h \
	src/plan/symbolic/symbolic_walk.h \
	src/plan/symbolic/uninstalled.c \
	src/plan/walk/data.c \
	src/plan/walk/data_flow.c \
	src/plan/walk/declarations.c \
	src/plan/walk/dependencies.c \
	src/plan/walk/doubt.c \
	src/plan/walk/early_values.c \
	src/plan/walk/follow.c \
	src/plan/walk/imports.c \
	src/plan/walk/instances.c \
	src/plan/walk/move_checks.c \
	src/plan/walk/moves.c src/plan/walk/moves.h \
	src/plan/walk/orphans.c \
	src/plan/walk/outputs.c \
	src/plan/walk/recorded_data.c \
	src/plan/walk/references.c \
	src/plan/walk/resources.c \
	src/plan/walk/targets.c \
	src/plan/walk/triggers.c \
	src/plan/walk/walk.h \
	src/plan/walk/waves.c
