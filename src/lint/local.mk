libtfhush_a_SOURCES += \
	src/lint/baseline.c src/lint/baseline.h \
	src/lint/causes/arguments.c src/lint/causes/arguments.h \
	src/lint/causes/causes.c src/lint/causes/causes.h \
	src/lint/causes/census.c src/lint/causes/census.h \
	src/lint/causes/conflicts.c \
	src/lint/causes/create_first.c \
	src/lint/causes/deferrals.c \
	src/lint/causes/identity.c src/lint/causes/identity.h \
	src/lint/causes/inquiry.h \
	src/lint/causes/keys.c src/lint/causes/keys.h \
	src/lint/causes/premise.c src/lint/causes/premise.h \
	src/lint/causes/relations.c src/lint/causes/relations.h \
	src/lint/causes/roles.c \
	src/lint/causes/sketch.c src/lint/causes/sketch.h \
	src/lint/causes/trail.c src/lint/causes/trail.h \
	src/lint/causes/wording.c \
	src/lint/digest.c src/lint/digest.h \
	src/lint/exclusion.c src/lint/exclusion.h \
	src/lint/fix.c src/lint/fix.h \
	src/lint/lint.c src/lint/lint.h \
	src/lint/rule.c src/lint/rule.h \
	src/lint/rule_paths.c src/lint/rule_paths.h \
	src/lint/rules/address_prefix.c \
	src/lint/rules/all_spelling.c \
	src/lint/rules/attribute_by_key.c \
	src/lint/rules/autoscaled_count.c \
	src/lint/rules/computed_only.c \
	src/lint/rules/crlf_heredoc.c \
	src/lint/rules/deferred_read.c \
	src/lint/rules/duplicate_entry.c \
	src/lint/rules/empty_list.c \
	src/lint/rules/hides_too_much.c \
	src/lint/rules/ignore_all.c \
	src/lint/rules/ignored_secret.c \
	src/lint/rules/ignored_wo_version.c \
	src/lint/rules/index_out_of_range.c \
	src/lint/rules/invalid_index.c \
	src/lint/rules/key_case.c \
	src/lint/rules/key_in_sibling.c \
	src/lint/rules/key_wildcard.c \
	src/lint/rules/legacy_path.c \
	src/lint/rules/map_key_by_dot.c \
	src/lint/rules/missing_index.c \
	src/lint/rules/module_not_installed.c \
	src/lint/rules/name_collision.c \
	src/lint/rules/never_read_secret.c \
	src/lint/rules/no_schema.c \
	src/lint/rules/not_static.c \
	src/lint/rules/not_written.c \
	src/lint/rules/order_overruled.c \
	src/lint/rules/overridden_list.c \
	src/lint/rules/path_into_set.c \
	src/lint/rules/path_into_text.c \
	src/lint/rules/perpetual_diff.c \
	src/lint/rules/quoted_path.c \
	src/lint/rules/rotating_trigger.c \
	src/lint/rules/rule_in_lifecycle.c \
	src/lint/rules/rule_path.c \
	src/lint/rules/stored_differently.c \
	src/lint/rules/subsumed_entry.c \
	src/lint/rules/trigger_fails.c \
	src/lint/rules/trigger_never_fires.c \
	src/lint/rules/two_owners.c \
	src/lint/rules/unknown_name.c \
	src/lint/rules/unknown_suppression.c \
	src/lint/rules/validation.c \
	src/lint/rules/wildcard_path.c \
	src/lint/rules/write_only_entry.c \
	src/lint/rules/write_only_twin.c \
	src/lint/rules/wrong_tag_map.c \
	src/lint/settings.c src/lint/settings.h \
	src/lint/suppression.c src/lint/suppression.h \
	src/lint/table.c src/lint/table.h \
	src/lint/terragrunt.c src/lint/terragrunt.h \
	src/lint/trace.c src/lint/trace.h \
	src/lint/trigger.c src/lint/trigger.h \
	src/lint/unit.c src/lint/unit.h \
	src/lint/validation.c src/lint/validation.h \
	src/lint/volatile.c src/lint/volatile.h
