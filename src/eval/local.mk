libtfhush_a_SOURCES += \
	src/eval/budget.c \
	src/eval/cache.c \
	src/eval/collections.c \
	src/eval/conditional.c \
	src/eval/constraint.c \
	src/eval/eval.c src/eval/eval.h \
	src/eval/forms.h \
	src/eval/functions/calendar.c src/eval/functions/calendar.h \
	src/eval/functions/call.c src/eval/functions/call.h \
	src/eval/functions/choice.c \
	src/eval/functions/conversion.c \
	src/eval/functions/documents.c \
	src/eval/functions/encoding.c src/eval/functions/encoding.h \
	src/eval/functions/files.c src/eval/functions/files.h \
	src/eval/functions/format.c \
	src/eval/functions/function.c src/eval/functions/function.h \
	src/eval/functions/glob.c src/eval/functions/glob.h \
	src/eval/functions/hashes.c \
	src/eval/functions/lists.c \
	src/eval/functions/maps.c \
	src/eval/functions/matcher.c src/eval/functions/matcher.h \
	src/eval/functions/network.c \
	src/eval/functions/numbers.c \
	src/eval/functions/pattern.c src/eval/functions/pattern.h \
	src/eval/functions/provider.c \
	src/eval/functions/regex.c src/eval/functions/regex.h \
	src/eval/functions/rsa.c \
	src/eval/functions/search.c \
	src/eval/functions/sets.c \
	src/eval/functions/strings.c \
	src/eval/functions/templates.c src/eval/functions/templates.h \
	src/eval/functions/times.c \
	src/eval/functions/value_index.c src/eval/functions/value_index.h \
	src/eval/functions/yaml.h \
	src/eval/functions/yaml_decode.c \
	src/eval/functions/yaml_encode.c \
	src/eval/memo.c src/eval/memo.h \
	src/eval/operators.c \
	src/eval/symbolic/calls.c \
	src/eval/symbolic/loops.c \
	src/eval/symbolic/members.c \
	src/eval/symbolic/parts.c \
	src/eval/symbolic/symbolic.h \
	src/eval/symbolic/terms.c \
	src/eval/template.c \
	src/eval/traversal.c
