AM_TESTS_ENVIRONMENT = export TFHUSH=$(abs_builddir)/tfhush TOP=$(abs_srcdir);
EXTRA_DIST += tests/cli tests/run-conformance tests/run-transcripts $(wildcard $(srcdir)/tests/unit/*.h)
EXTRA_DIST += tests/fuzz/report_sink.h tests/run-fuzzers tests/run-neovim tests/run-threads tests/run-terraform
EXTRA_DIST += tests/run-measure tests/measure/fake_provider.py
EXTRA_DIST += tests/run-replay tests/replay/test_replay.py

unit_tests = \
	tests/unit/base_test \
	tests/unit/catalog_test \
	tests/unit/equivalence_test \
	tests/unit/eval_test \
	tests/unit/facts_test \
	tests/unit/fix_test \
	tests/unit/json_test \
	tests/unit/parse_test \
	tests/unit/path_test \
	tests/unit/plan_json_test \
	tests/unit/plan_test \
	tests/unit/process_test \
	tests/unit/relations_test \
	tests/unit/report_test \
	tests/unit/revision_test \
	tests/unit/rules_test \
	tests/unit/schema_image_test \
	tests/unit/secrets_test \
	tests/unit/value_test \
	tests/unit/verdict_test

# Each fuzz target is also built with a plain main, which replays the inputs kept for it.
fuzz_replays = tests/fuzz/hcl tests/fuzz/json tests/fuzz/lsp tests/fuzz/plan_json \
	tests/fuzz/rules tests/fuzz/schema tests/fuzz/state
FUZZ_MAIN = tests/fuzz/replay.c
tests_fuzz_hcl_SOURCES = tests/fuzz/hcl.c $(FUZZ_MAIN)
tests_fuzz_json_SOURCES = tests/fuzz/json.c $(FUZZ_MAIN)
tests_fuzz_lsp_SOURCES = tests/fuzz/lsp.c $(FUZZ_MAIN)
tests_fuzz_plan_json_SOURCES = tests/fuzz/plan_json.c $(FUZZ_MAIN)
tests_fuzz_rules_SOURCES = tests/fuzz/rules.c $(FUZZ_MAIN)
tests_fuzz_schema_SOURCES = tests/fuzz/schema.c $(FUZZ_MAIN)
tests_fuzz_state_SOURCES = tests/fuzz/state.c $(FUZZ_MAIN)

check_PROGRAMS = $(fuzz_replays)
TESTS = tests/run-conformance tests/run-transcripts tests/run-threads tests/run-measure \
	tests/run-replay $(fuzz_replays)
if HAVE_CMOCKA
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)
endif
