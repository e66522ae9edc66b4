/* providers.h - validate provider blocks, and the references to them. */
#ifndef TFH_CHECK_PROVIDERS_H
#define TFH_CHECK_PROVIDERS_H

#include "config/check/checker.h"

void tfh_check_provider(struct tfh_checker *checker, const struct tfh_provider_block *provider);
/* Reports an alias that the module neither configures nor can be given, and a wrong index. */
void tfh_check_provider_ref(struct tfh_checker *checker, struct tfh_provider_ref ref,
                            const struct tfh_decl *user);
/* The callee's `unit` is NULL if it cannot be read. */
void tfh_check_passed_providers(struct tfh_checker *checker, const struct tfh_module_call *call,
                                const struct tfh_unit *unit);

#endif
