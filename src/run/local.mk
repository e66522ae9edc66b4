libtfhush_a_SOURCES += \
	src/run/fingerprints.c \
	src/run/lone_files.c \
	src/run/plan.c src/run/plan.h \
	src/run/report.c src/run/report.h \
	src/run/review.c src/run/review.h \
	src/run/run.c src/run/run.h \
	src/run/suggestions.c src/run/suggestions.h
