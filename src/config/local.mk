libtfhush_a_SOURCES += \
	src/config/address.c src/config/address.h \
	src/config/argument.c src/config/argument.h \
	src/config/attribute_use.c src/config/attribute_use.h \
	src/config/batches.h \
	src/config/blocks.c src/config/blocks.h \
	src/config/body.c src/config/body.h \
	src/config/check/blocks.h \
	src/config/check/calls.c \
	src/config/check/checker.c src/config/check/checker.h \
	src/config/check/cycles.c \
	src/config/check/providers.c src/config/check/providers.h \
	src/config/check/resources.c \
	src/config/check/validate.c \
	src/config/decode/actions.c \
	src/config/decode/arguments.c src/config/decode/arguments.h \
	src/config/decode/calls.c \
	src/config/decode/decode.c src/config/decode/decode.h \
	src/config/decode/decoder.c src/config/decode/decoder.h \
	src/config/decode/fields.c src/config/decode/fields.h \
	src/config/decode/lifecycle.c \
	src/config/decode/nested.h \
	src/config/decode/provisioners.c \
	src/config/decode/refactoring.c \
	src/config/decode/references.c \
	src/config/decode/resources.c \
	src/config/decode/settings.c \
	src/config/decode/top_level.h \
	src/config/decode/triggers.c \
	src/config/decode/values.c \
	src/config/early.c src/config/early.h \
	src/config/entries/advice.c src/config/entries/advice.h \
	src/config/entries/explanation.c src/config/entries/explanation.h \
	src/config/entries/ignore_changes.c src/config/entries/ignore_changes.h \
	src/config/entries/ignore_check.c src/config/entries/ignore_check.h \
	src/config/entries/ignore_edit.c src/config/entries/ignore_edit.h \
	src/config/entries/loose.c src/config/entries/loose.h \
	src/config/entries/respell.c src/config/entries/respell.h \
	src/config/forewarning.c src/config/forewarning.h \
	src/config/load/batches.c \
	src/config/load/folders.c \
	src/config/load/guess.c \
	src/config/load/link.c \
	src/config/load/loader.h \
	src/config/load/manifest.c \
	src/config/load/project.c \
	src/config/load/read.c \
	src/config/load/salvage.c \
	src/config/lock_file.c src/config/lock_file.h \
	src/config/meta.c src/config/meta.h \
	src/config/misfit.c src/config/misfit.h \
	src/config/module.c src/config/module.h \
	src/config/module_source.c src/config/module_source.h \
	src/config/order.c src/config/order.h \
	src/config/project.h \
	src/config/provider_use.c src/config/provider_use.h \
	src/config/reads.c src/config/reads.h \
	src/config/reference.c src/config/reference.h \
	src/config/scope.c src/config/scope.h \
	src/config/validate.h
