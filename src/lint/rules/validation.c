/* validation.c - the rules that the findings of validation go under. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_syntax = {
    .id = "syntax",
    .severity = TFH_ERROR,
    .title = "A file is not valid HCL or JSON.",
    .why = "Terraform reads no module with such a file. `lint` leaves the damaged block out and "
           "checks the rest, but for what the block may have declared. A JSON file is left out "
           "whole, and --fix changes no file that has a syntax error.",
    .example = "variable \"example\" {\n"
               "  default = [1, 2\n"
               "}\n",
    .remedy = "The message gives the place and the likely cause.",
};

const struct tfh_lint_rule tfh_lint_undeclared = {
    .id = "undeclared",
    .severity = TFH_ERROR,
    .title = "A reference names what the module does not declare.",
    .why = "That is a variable, local value, resource, module or provider alias, or the block that "
           "an override is for.",
    .example = "output \"example\" {\n"
               "  value = var.region\n"
               "}\n",
    .remedy = "Declare it, or correct the name.",
};

const struct tfh_lint_rule tfh_lint_terragrunt_generated = {
    .id = "terragrunt-generated",
    .severity = TFH_NOTICE,
    .title = "A module that Terragrunt runs uses what it does not declare.",
    .why = "Terragrunt generates files, which may declare it. A module counts if its folder holds "
           "a terragrunt.hcl, or if the local `source` of one in the repository leads to it.",
    .example = "# Beside a terragrunt.hcl\n"
               "output \"example\" {\n"
               "  value = var.region\n"
               "}\n",
    .remedy = "Nothing, if a generate block declares it. Else declare it, or correct the name.",
};

const struct tfh_lint_rule tfh_lint_declared_twice = {
    .id = "declared-twice",
    .severity = TFH_ERROR,
    .title = "A name, argument or block is there twice.",
    .why = "All the files of a module share one set of names.",
    .example = "variable \"example\" {}\n"
               "variable \"example\" {}\n",
    .remedy = "Remove or rename one of them.",
};

const struct tfh_lint_rule tfh_lint_missing_module = {
    .id = "missing-module",
    .severity = TFH_ERROR,
    .title = "A module block's local source is no folder.",
    .why = "The path is taken from the folder of the module that calls.",
    .example = "module \"example\" {\n"
               "  source = \"./network\"\n"
               "}\n",
    .remedy = "Correct the path.",
};

const struct tfh_lint_rule tfh_lint_unknown_type = {
    .id = "unknown-type",
    .severity = TFH_ERROR,
    .title = "The provider has no such resource type or data source.",
    .why = "It is only a warning or a notice if a release that we have no schema for may have it.",
    .example = "resource \"aws_s3_buckett\" \"example\" {}\n",
    .remedy = "Correct the name, or import the schema of your release.",
};

const struct tfh_lint_rule tfh_lint_unsupported_argument = {
    .id = "unsupported-argument",
    .severity = TFH_ERROR,
    .title = "A block sets what it has no argument or nested block for.",
    .why = "In a module block, the called module has no such variable. In a resource, it is only a "
           "warning or a notice if a release that we have no schema for may take it.",
    .example = "resource \"terraform_data\" \"example\" {\n"
               "  inputs = 1\n"
               "}\n",
    .remedy = "Correct the name, or remove the line.",
};

const struct tfh_lint_rule tfh_lint_missing_argument = {
    .id = "missing-argument",
    .severity = TFH_ERROR,
    .title = "A required argument, block or provider is not given.",
    .why = "In a module block, that is a variable with no default.",
    .example = "output \"example\" {}\n",
    .remedy = "Add what the message names.",
};

const struct tfh_lint_rule tfh_lint_unsupported_attribute = {
    .id = "unsupported-attribute",
    .severity = TFH_ERROR,
    .title = "A reference goes on to what is not there.",
    .why = "That is an attribute, an output or an instance key that the resource, module or object "
           "does not have.",
    .example = "resource \"terraform_data\" \"source\" {}\n"
               "\n"
               "output \"example\" {\n"
               "  value = terraform_data.source.result\n"
               "}\n",
    .remedy = "Correct the reference.",
};

const struct tfh_lint_rule tfh_lint_wrong_value = {
    .id = "wrong-value",
    .severity = TFH_ERROR,
    .title = "A value does not suit an argument's type, or a variable's validation.",
    .why = "Only what is known without the root's variables is checked.",
    .example = "variable \"example\" {\n"
               "  type    = number\n"
               "  default = \"many\"\n"
               "}\n",
    .remedy = "Correct the value or the type.",
};

const struct tfh_lint_rule tfh_lint_invalid_expression = {
    .id = "invalid-expression",
    .severity = TFH_ERROR,
    .title = "An expression fails, whatever the variables are.",
    .why = "Examples are a call with the wrong arguments, an index that is not there, and a "
           "conditional whose results have no common type.",
    .example = "output \"example\" {\n"
               "  value = upper(\"a\", \"b\")\n"
               "}\n",
    .remedy = "The message gives the cause.",
};

const struct tfh_lint_rule tfh_lint_quoted_reference = {
    .id = "quoted-reference",
    .severity = TFH_WARNING,
    .title = "A reference or a type is written in quotes.",
    .why = "That is the syntax of Terraform 0.11. A reference in quotes is deprecated, and a type "
           "in quotes is an error.",
    .example = "resource \"terraform_data\" \"source\" {}\n"
               "\n"
               "resource \"terraform_data\" \"example\" {\n"
               "  depends_on = [\"terraform_data.source\"]\n"
               "}\n",
    .remedy = "Take the quotes off.",
};

const struct tfh_lint_rule tfh_lint_validate = {
    .id = "validate",
    .severity = TFH_ERROR,
    .title = "The configuration is not valid, or could not be checked in full.",
    .why = "This is every check of `terraform validate` that has no rule of its own.",
    .example = "locals {\n"
               "  example = local.example\n"
               "}\n",
    .remedy = "The message gives the cause.",
};
