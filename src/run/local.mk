libtfhush_a_SOURCES += \
	src/run/audit.c src/run/audit.h \
	src/run/causes.c src/run/causes.h \
	src/run/check.c src/run/check.h \
	src/run/diff/diff.c src/run/diff/diff.h \
	src/run/diff/survey.c src/run/diff/survey.h \
	src/run/expand.c src/run/expand.h \
	src/run/fingerprints.c \
	src/run/in_batches.c src/run/in_batches.h \
	src/run/lone_files.c \
	src/run/obey.c src/run/obey.h \
	src/run/plan.c src/run/plan.h \
	src/run/replan.c src/run/replan.h \
	src/run/report.c src/run/report.h \
	src/run/review.c src/run/review.h \
	src/run/run.c src/run/run.h \
	src/run/suggestions.c src/run/suggestions.h \
	src/run/terraform_log.c src/run/terraform_log.h
