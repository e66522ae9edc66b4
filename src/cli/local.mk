tfhush_SOURCES += \
	src/cli/cli.c src/cli/cli.h \
	src/cli/diff.c \
	src/cli/eval.c \
	src/cli/expand.c \
	src/cli/explain.c \
	src/cli/findings.c src/cli/findings.h \
	src/cli/fingerprint.c \
	src/cli/help.c src/cli/help.h \
	src/cli/lint.c \
	src/cli/lsp.c \
	src/cli/main.c \
	src/cli/options.c src/cli/options.h \
	src/cli/parse.c \
	src/cli/plan.c \
	src/cli/planning.c src/cli/planning.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/review.c \
	src/cli/schema.c \
	src/cli/terraform/arguments.c src/cli/terraform/arguments.h \
	src/cli/terraform/plan.c \
	src/cli/terraform/program.c src/cli/terraform/program.h \
	src/cli/terraform/workplace.c src/cli/terraform/workplace.h \
	src/cli/validate.c
