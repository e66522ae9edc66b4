if HAVE_CMOCKA
check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) tests/run-transcripts tests/run-conformance
else
TESTS = tests/run-transcripts tests/run-conformance
endif

AM_TESTS_ENVIRONMENT = export TFHUSH=$(abs_builddir)/tfhush TOP=$(abs_srcdir);
EXTRA_DIST += tests/cli tests/run-conformance tests/run-transcripts tests/unit/unit.h
