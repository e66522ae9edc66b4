/* aws_policy.c - aws_iam_policy_document: statements from blocks and from JSON, merged by Sid.
 *
 * Each statement is turned into its JSON at once, since merging only ever takes one whole.
 */
#include "plan/offline/reading.h"

#include "changes/parts.h"
#include "value/value_json.h"

/* IAM takes one string with or without brackets.  We must choose as the provider does. */
struct policy_texts {
    struct tfh_strs texts;
    bool is_list;
};

/* One principal's identifiers, which has no `variable`, or one condition's values. */
struct policy_clause {
    struct tfh_str name, variable;
    struct policy_texts values;
    size_t position;
};
struct policy_clauses TFH_VEC(struct policy_clause);

/* A statement's parts, in the order in which they are written. */
static const struct {
    const char *key, *argument;
    bool takes_variables;
} lists[] = {{"Action", "actions"},
             {"NotAction", "not_actions"},
             {"Resource", "resources", true},
             {"NotResource", "not_resources", true}},
  parties[] = {{"Principal", "principals"}, {"NotPrincipal", "not_principals"}};

struct policy_statement {
    struct tfh_str sid, effect;
    struct policy_texts lists[TFH_COUNT(lists)];
    struct policy_clauses parties[TFH_COUNT(parties)], conditions;
};

struct policy {
    struct tfh_reading *reading;
    struct tfh_arena *arena;
    struct tfh_str version, id;
    struct TFH_VEC(struct tfh_str *) statements; /* as JSON */
    struct tfh_table by_sid;
    bool gave_up; /* the provider refuses it, or its releases differ */
};

static int compare_falling(const void *a, const void *b)
{
    return tfh_str_compare(b, a);
}

static int compare_clauses(const void *a, const void *b)
{
    const struct policy_clause *left = a, *right = b;
    int order = tfh_str_cmp(left->name, right->name);
    if (order == 0)
        order = tfh_str_cmp(left->variable, right->variable);
    return order != 0 ? order
                      : (left->position > right->position) - (left->position < right->position);
}

static void add_clause(struct policy *policy, struct policy_clauses *clauses, struct tfh_str name,
                       struct tfh_str variable, struct policy_texts values)
{
    TFH_PUSH(policy->arena, clauses, (struct policy_clause){name, variable, values, clauses->len});
}

/* Sorts them, and makes one list of those that share a name and a variable. */
static struct policy_clauses join_clauses(struct tfh_arena *arena, struct policy_clauses clauses)
{
    TFH_SORT(clauses, compare_clauses);
    struct policy_clauses joined = {0};
    TFH_EACH (clause, clauses) {
        struct policy_clause *last = joined.len > 0 ? &joined.items[joined.len - 1] : NULL;
        if (last == NULL || !tfh_str_eq(last->name, clause->name) ||
            !tfh_str_eq(last->variable, clause->variable)) {
            TFH_PUSH(arena, &joined, *clause);
            continue;
        }
        last->values.is_list = true;
        TFH_EACH (text, clause->values.texts)
            TFH_PUSH(arena, &last->values.texts, *text);
    }
    return joined;
}

static void write_texts(struct tfh_buf *out, struct tfh_str key, struct policy_texts values)
{
    if (!values.is_list && values.texts.len == 0)
        return;
    tfh_go_json_key(out, key);
    if (values.is_list)
        tfh_go_json_texts(out, values.texts);
    else
        tfh_go_json_text(out, values.texts.items[0]);
}

static bool is_everyone(struct policy_clauses principals)
{
    const struct policy_clause *only = principals.items;
    return principals.len == 1 && tfh_str_is(only->name, "*") && only->values.texts.len == 1 &&
           tfh_str_is(only->values.texts.items[0], "*");
}

static void write_principals(struct tfh_buf *out, const char *key, struct policy_clauses principals)
{
    if (principals.len == 0)
        return;
    if (is_everyone(principals)) {
        tfh_go_json_member(out, key, TFH_STR("*"));
        return;
    }
    TFH_EACH (principal, principals)
        TFH_SORT(principal->values.texts, compare_falling);
    principals = join_clauses(out->arena, principals);
    tfh_go_json_key(out, tfh_str_of(key));
    tfh_go_json_open(out, '{');
    TFH_EACH (principal, principals)
        write_texts(out, principal->name, principal->values);
    tfh_buf_char(out, '}');
}

static void write_conditions(struct policy *policy, struct tfh_buf *out,
                             struct policy_clauses conditions)
{
    if (conditions.len == 0)
        return;
    if (policy->reading->major == 2)
        TFH_EACH (condition, conditions)
            TFH_SORT(condition->values.texts, compare_falling);
    struct policy_clauses joined = join_clauses(policy->arena, conditions);
    /* Older releases keep only one of two conditions on one variable. */
    policy->gave_up |= joined.len < conditions.len && policy->reading->major < 5;
    tfh_go_json_key(out, TFH_STR("Condition"));
    tfh_go_json_open(out, '{');
    TFH_EACH (condition, joined) {
        if (condition == joined.items || !tfh_str_eq(condition[-1].name, condition->name)) {
            tfh_buf_text(out, condition == joined.items ? "" : "}");
            tfh_go_json_key(out, condition->name);
            tfh_go_json_open(out, '{');
        }
        if (policy->reading->major >= 5)
            condition->values.is_list = condition->values.texts.len != 1;
        write_texts(out, condition->variable, condition->values);
    }
    tfh_buf_text(out, "}}");
}

static struct tfh_str statement_json(struct policy *policy,
                                     const struct policy_statement *statement)
{
    struct tfh_buf out = {.arena = policy->arena};
    tfh_go_json_open(&out, '{');
    if (statement->sid.len > 0 || policy->reading->major < 5) {
        tfh_go_json_key(&out, TFH_STR("Sid"));
        tfh_go_json_text(&out, statement->sid);
    }
    tfh_go_json_member(&out, "Effect", statement->effect);
    for (size_t i = 0; i < TFH_COUNT(lists); i++)
        write_texts(&out, tfh_str_of(lists[i].key), statement->lists[i]);
    for (size_t i = 0; i < TFH_COUNT(parties); i++)
        write_principals(&out, parties[i].key, statement->parties[i]);
    write_conditions(policy, &out, statement->conditions);
    tfh_buf_char(&out, '}');
    return tfh_buf_str(&out);
}

/* Takes the place of an earlier statement with its Sid, if that is allowed. */
static void add_statement(struct policy *policy, const struct policy_statement *statement,
                          bool may_override)
{
    struct tfh_str json = statement_json(policy, statement);
    struct tfh_str *place = tfh_copy(policy->arena, &json, sizeof json);
    struct tfh_str *earlier = statement->sid.len > 0 ? tfh_table_add(policy->arena, &policy->by_sid,
                                                                     statement->sid, place)
                                                     : NULL;
    if (earlier == NULL)
        TFH_PUSH(policy->arena, &policy->statements, place);
    else
        *earlier = json;
    policy->gave_up |= earlier != NULL && !may_override;
}

/* The latest version and the last id win. */
static void add_header(struct policy *policy, struct tfh_str version, struct tfh_str id)
{
    if (tfh_str_cmp(version, policy->version) > 0)
        policy->version = version;
    if (id.len > 0)
        policy->id = id;
}

/* Statements from blocks */

/* "&{aws:username}" is how one writes IAM's "${aws:username}" without Terraform taking it. */
static struct tfh_str with_variables(struct policy *policy, struct tfh_str text)
{
    if (tfh_str_find(text, TFH_STR("&{")) == TFH_NOT_FOUND)
        return text;
    policy->gave_up |= tfh_str_is(tfh_attr_text(policy->reading->config, "version"), "2008-10-17");
    char *copy = tfh_copy(policy->arena, text.ptr, text.len);
    for (size_t i = 1; i < text.len; i++)
        if (copy[i - 1] == '&' && copy[i] == '{')
            copy[i - 1] = '$';
    return (struct tfh_str){copy, text.len};
}

static struct policy_texts written_texts(struct policy *policy, const struct tfh_value *strings,
                                         bool takes_variables)
{
    struct tfh_strs texts = tfh_texts_of(policy->arena, strings);
    if (strings->kind == TFH_SET)
        TFH_SORT(texts, compare_falling);
    if (takes_variables)
        TFH_EACH (text, texts)
            *text = with_variables(policy, *text);
    return (struct policy_texts){texts, texts.len != 1};
}

static struct policy_clauses written_clauses(struct policy *policy, const struct tfh_value *blocks,
                                             const char *name, const char *values)
{
    struct policy_clauses clauses = {0};
    struct tfh_values order = {0};
    policy->gave_up |= !tfh_sdk_order(policy->arena, blocks, &order);
    TFH_EACH (block, order)
        add_clause(policy, &clauses, tfh_attr_text(*block, name), tfh_attr_text(*block, "variable"),
                   written_texts(policy, tfh_attr(*block, values), true));
    return clauses;
}

static void add_blocks(struct policy *policy)
{
    const struct tfh_value *config = policy->reading->config;
    const struct tfh_value *blocks = tfh_attr(config, "statement");
    struct tfh_table own_sids = {0};
    add_header(policy, tfh_attr_text(config, "version"), tfh_attr_text(config, "policy_id"));
    for (size_t at = 0; at < blocks->len; at++) {
        const struct tfh_value *block = blocks->items[at];
        struct policy_statement statement = {tfh_attr_text(block, "sid"),
                                             tfh_attr_text(block, "effect")};
        for (size_t i = 0; i < TFH_COUNT(lists); i++)
            if (tfh_attr(block, lists[i].argument)->len > 0)
                statement.lists[i] = written_texts(policy, tfh_attr(block, lists[i].argument),
                                                   lists[i].takes_variables);
        for (size_t i = 0; i < TFH_COUNT(parties); i++)
            statement.parties[i] = written_clauses(policy, tfh_attr(block, parties[i].argument),
                                                   "type", "identifiers");
        statement.conditions =
            written_clauses(policy, tfh_attr(block, "condition"), "test", "values");
        add_statement(policy, &statement,
                      tfh_table_add(policy->arena, &own_sids, statement.sid, block) == NULL);
    }
}

/* Statements from JSON */

/* A member by its name in any letter case, or a null value. */
static const struct tfh_value *member_of(struct policy *policy, const struct tfh_value *object,
                                         const char *name)
{
    const struct tfh_value *found = NULL;
    for (size_t i = 0; i < object->len; i++) {
        if (!tfh_str_eq_nocase(object->keys[i], tfh_str_of(name)))
            continue;
        policy->gave_up |= found != NULL;
        found = object->items[i];
    }
    return found != NULL ? found : &tfh_null_value;
}

/* `value` if it is of that kind.  Otherwise a null value, and anything but null is refused. */
static const struct tfh_value *expect(struct policy *policy, const struct tfh_value *value,
                                      enum tfh_kind kind)
{
    policy->gave_up |= value->kind != kind && !tfh_is_null(value);
    return value->kind == kind ? value : &tfh_null_value;
}

static struct tfh_str text_member(struct policy *policy, const struct tfh_value *object,
                                  const char *name)
{
    return tfh_text(expect(policy, member_of(policy, object, name), TFH_STRING));
}

static struct policy_texts json_texts(struct policy *policy, const struct tfh_value *value)
{
    struct policy_texts values = {.is_list = value->kind == TFH_TUPLE};
    for (size_t i = 0; i < (values.is_list ? value->len : 1); i++) {
        const struct tfh_value *item = values.is_list ? value->items[i] : value;
        if (item->kind == TFH_STRING)
            TFH_PUSH(policy->arena, &values.texts, tfh_text(item));
        else
            policy->gave_up = true;
    }
    return values;
}

static struct policy_clauses json_principals(struct policy *policy, const struct tfh_value *value)
{
    struct policy_clauses principals = {0};
    if (value->kind == TFH_STRING && tfh_str_is(tfh_text(value), "*")) {
        add_clause(policy, &principals, tfh_text(value), TFH_STR(""), json_texts(policy, value));
        return principals;
    }
    value = expect(policy, value, TFH_OBJECT);
    for (size_t i = 0; i < value->len; i++)
        add_clause(policy, &principals, value->keys[i], TFH_STR(""),
                   json_texts(policy, value->items[i]));
    return principals;
}

static struct policy_texts json_condition_values(struct policy *policy,
                                                 const struct tfh_value *value)
{
    bool is_flag = value->kind == TFH_BOOL && policy->reading->major >= 4;
    if (is_flag)
        value = tfh_string(policy->arena, value->boolean ? TFH_STR("true") : TFH_STR("false"));
    struct policy_texts values = json_texts(policy, value);
    values.is_list = !is_flag;
    return values;
}

static struct policy_clauses json_conditions(struct policy *policy, const struct tfh_value *tests)
{
    struct policy_clauses conditions = {0};
    for (size_t i = 0; i < tests->len; i++) {
        const struct tfh_value *test = expect(policy, tests->items[i], TFH_OBJECT);
        for (size_t j = 0; j < test->len; j++)
            add_clause(policy, &conditions, tests->keys[i], test->keys[j],
                       json_condition_values(policy, test->items[j]));
    }
    return conditions;
}

static void add_json_statement(struct policy *policy, const struct tfh_value *object,
                               bool may_override)
{
    struct policy_statement statement = {text_member(policy, object, "Sid"),
                                         text_member(policy, object, "Effect")};
    for (size_t i = 0; i < TFH_COUNT(lists); i++) {
        const struct tfh_value *list = member_of(policy, object, lists[i].key);
        if (!tfh_is_null(list))
            statement.lists[i] = json_texts(policy, list);
    }
    for (size_t i = 0; i < TFH_COUNT(parties); i++)
        statement.parties[i] = json_principals(policy, member_of(policy, object, parties[i].key));
    statement.conditions =
        json_conditions(policy, expect(policy, member_of(policy, object, "Condition"), TFH_OBJECT));
    add_statement(policy, &statement, may_override);
}

static void add_document(struct policy *policy, struct tfh_str json, bool may_override)
{
    const struct tfh_value *document = tfh_value_from_json_text(policy->arena, json);
    if (!tfh_has_keys(document)) {
        policy->gave_up |= json.len > 0;
        return;
    }
    add_header(policy, text_member(policy, document, "Version"),
               text_member(policy, document, "Id"));
    const struct tfh_value *statements =
        expect(policy, member_of(policy, document, "Statement"), TFH_TUPLE);
    for (size_t i = 0; i < statements->len; i++) {
        if (tfh_has_keys(statements->items[i]))
            add_json_statement(policy, statements->items[i], may_override);
        else
            policy->gave_up = true;
    }
}

static void add_documents(struct policy *policy, const char *argument, bool may_override)
{
    struct tfh_strs documents =
        tfh_texts_of(policy->arena, tfh_attr(policy->reading->config, argument));
    TFH_EACH (json, documents) {
        policy->gave_up |= json->len == 0 && policy->reading->major < 4;
        add_document(policy, *json, may_override);
    }
}

static struct tfh_str policy_json(const struct policy *policy)
{
    struct tfh_buf out = {.arena = policy->arena};
    tfh_go_json_open(&out, '{');
    tfh_go_json_member(&out, "Version", policy->version);
    tfh_go_json_member(&out, "Id", policy->id);
    if (policy->statements.len > 0 || policy->reading->major < 4)
        tfh_go_json_key(&out, TFH_STR("Statement"));
    TFH_EACH (statement, policy->statements) {
        tfh_buf_char(&out, statement == policy->statements.items ? '[' : ',');
        tfh_buf_add(&out, **statement);
    }
    if (policy->statements.len > 0)
        tfh_buf_char(&out, ']');
    else if (policy->reading->major < 4)
        tfh_buf_text(&out, "null");
    tfh_buf_char(&out, '}');
    return tfh_buf_str(&out);
}

bool tfh_read_aws_policy_document(struct tfh_reading *reading)
{
    struct policy policy = {reading, reading->arena};
    struct tfh_str source = tfh_attr_text(reading->config, "source_json");
    struct tfh_str override = tfh_attr_text(reading->config, "override_json");
    if (reading->major >= 5 && source.len + override.len > 0)
        return false;
    add_document(&policy, source, false);
    add_documents(&policy, "source_policy_documents", false);
    add_blocks(&policy);
    add_documents(&policy, "override_policy_documents", true);
    add_document(&policy, override, true);

    /* Before aws 4, no statements are null or [], by what source_json had. */
    policy.gave_up |= reading->major < 4 && policy.statements.len == 0 && source.len > 0;

    struct tfh_str minified = policy_json(&policy);
    if (policy.gave_up || !tfh_go_json_is_settled(minified))
        return false;
    struct tfh_str json = tfh_go_json_indent(reading->arena, minified);
    tfh_reading_give(reading, "minified_json", minified);
    tfh_reading_give(reading, "json", json);
    tfh_reading_give_checksum(reading, json);
    return true;
}
