tfhush_SOURCES += \
	src/cli/cli.c src/cli/cli.h \
	src/cli/help.c src/cli/help.h \
	src/cli/main.c \
	src/cli/options.c src/cli/options.h \
	src/cli/progress.c src/cli/progress.h
tfhush_SOURCES += src/cli/parse.c
tfhush_SOURCES += src/cli/eval.c
tfhush_SOURCES += src/cli/validate.c
tfhush_SOURCES += src/cli/explain.c src/cli/findings.c src/cli/findings.h src/cli/lint.c
tfhush_SOURCES += src/cli/change_report.c src/cli/change_report.h
tfhush_SOURCES += src/cli/review.c
tfhush_SOURCES += src/cli/plan.c src/cli/planning.c src/cli/planning.h
tfhush_SOURCES += src/cli/fingerprint.c src/cli/fingerprint.h
tfhush_SOURCES += src/cli/schema.c
tfhush_SOURCES += src/cli/expand.c
