/* fingerprint.c - find each object's write-only values, and compare their digests. */
#include "secrets/fingerprint/fingerprint.h"

#include <nettle/base16.h>
#include <nettle/hmac.h>

#include "changes/parts.h"
#include "changes/write_only.h"
#include "rules/match.h"
#include "value/value_json.h"

/* The write-only values at one path of an object: several only inside a set. */
struct secret {
    struct tfh_str text; /* of the path */
    struct tfh_path path;
    struct tfh_path version; /* of the argument that makes Terraform send it; may have no steps */
    struct tfh_strs values;  /* as JSON */
    bool is_unknown, is_of_schema;
};

struct secrets {
    struct tfh_arena *arena;
    struct TFH_VEC(struct secret *) list;
    struct tfh_table by_text;
};

/* Each batch of changes has a copy, with a survey of its own. */
struct surveyor {
    struct tfh_arena *arena;
    struct hmac_sha256_ctx keyed;
    struct tfh_table entries; /* by address and path */
    struct tfh_table holders; /* the entries of each address, as struct tfh_fingerprints */
    struct tfh_matcher matcher;
    const struct tfh_change_set *changes;
    struct tfh_fingerprint_survey survey;
    struct tfh_fingerprint_survey *by_batch;
};

/* Each field goes in after its length, so no two lists of fields give the same bytes. */
static struct tfh_str digest_of(struct tfh_arena *arena, struct hmac_sha256_ctx hmac,
                                struct tfh_strs fields)
{
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct tfh_buf framed = {.arena = arena};
    TFH_EACH (field, fields) {
        tfh_buf_integer(&framed, (int64_t)field->len);
        tfh_buf_char(&framed, ':');
        tfh_buf_add(&framed, *field);
    }
    hmac_sha256_update(&hmac, framed.len, (const uint8_t *)framed.ptr);
    tfh_arena_rewind(arena, mark);
    uint8_t sum[SHA256_DIGEST_SIZE];
    hmac_sha256_digest(&hmac, sizeof sum, sum);
    char *hex = tfh_alloc(arena, BASE16_ENCODE_LENGTH(sizeof sum));
    base16_encode_update(hex, sizeof sum, sum);
    return (struct tfh_str){hex, BASE16_ENCODE_LENGTH(sizeof sum)};
}

static struct hmac_sha256_ctx keyed_with(struct tfh_str key)
{
    struct hmac_sha256_ctx hmac;
    hmac_sha256_set_key(&hmac, key.len, (const uint8_t *)key.ptr);
    return hmac;
}

struct tfh_str tfh_fingerprint_key_check(struct tfh_arena *arena, struct tfh_str key)
{
    struct tfh_str purpose = TFH_STR("key");
    return digest_of(arena, keyed_with(key), (struct tfh_strs){&purpose, 1, 1});
}

static struct tfh_str bound_digest(const struct surveyor *surveyor, const char *purpose,
                                   struct tfh_str address, struct tfh_str path,
                                   struct tfh_strs values)
{
    struct tfh_strs fields = {0};
    TFH_PUSH(surveyor->arena, &fields, tfh_str_of(purpose));
    TFH_PUSH(surveyor->arena, &fields, address);
    TFH_PUSH(surveyor->arena, &fields, path);
    TFH_EACH (value, values)
        TFH_PUSH(surveyor->arena, &fields, *value);
    return digest_of(surveyor->arena, surveyor->keyed, fields);
}

static struct tfh_str as_json(struct tfh_arena *arena, const struct tfh_value *value)
{
    return tfh_value_json(arena, value != NULL ? value : &tfh_null_value);
}

static void add_secret(struct secrets *secrets, struct tfh_path path, struct tfh_path version,
                       const struct tfh_value *value)
{
    struct tfh_arena *arena = secrets->arena;
    if (tfh_is_null(value))
        return;
    struct tfh_str text = tfh_path_format(arena, path);
    struct secret *secret = tfh_table_get(&secrets->by_text, text);
    if (secret == NULL) {
        secret = tfh_copy(arena, &(struct secret){text, path, version}, sizeof *secret);
        tfh_table_add(arena, &secrets->by_text, text, secret);
        TFH_PUSH(arena, &secrets->list, secret);
    }
    secret->is_unknown |= tfh_holds_unknown(value);
    TFH_PUSH(arena, &secret->values, as_json(arena, value));
}

static struct secrets find_secrets(struct tfh_arena *arena, struct tfh_matcher matcher,
                                   const struct tfh_change *change)
{
    struct secrets secrets = {arena};
    struct tfh_write_onlys arguments =
        tfh_write_only_arguments(arena, change->schema, change->configured);
    TFH_EACH (argument, arguments)
        add_secret(&secrets, argument->path, argument->version, argument->value);
    TFH_EACH (secret, secrets.list)
        (*secret)->is_of_schema = true;
    struct tfh_matches matches =
        tfh_rules_select(arena, matcher, TFH_WRITES_ONLY, change, change->configured);
    TFH_EACH (match, matches) {
        struct tfh_path path = tfh_path_prefix(match->path, match->shown_steps);
        const struct secret *known = tfh_table_get(&secrets.by_text, tfh_path_format(arena, path));
        if (known != NULL && known->is_of_schema)
            continue;
        add_secret(&secrets, path, (struct tfh_path){0}, match->value);
        /* A secret key goes into the digest, and not into the file. */
        if (path.len < match->path.len)
            add_secret(&secrets, path, (struct tfh_path){0},
                       tfh_string(arena, tfh_format(arena, "%s=%s",
                                                    tfh_path_format(arena, match->path).ptr,
                                                    as_json(arena, match->value).ptr)));
    }
    return secrets;
}

static struct tfh_str entry_key(struct tfh_arena *arena, struct tfh_str address,
                                struct tfh_str path)
{
    struct tfh_buf key = {.arena = arena};
    tfh_buf_add(&key, address);
    tfh_buf_char(&key, '\n');
    tfh_buf_add(&key, path);
    return tfh_buf_str(&key);
}

/* The entry that `secret` would have at `address`, if the object were `object`. */
static struct tfh_fingerprint entry_for(const struct surveyor *surveyor, struct tfh_str address,
                                        const struct secret *secret, const struct tfh_value *object)
{
    struct tfh_fingerprint entry = {
        address, secret->text,
        bound_digest(surveyor, "value", address, secret->text, secret->values)};
    if (secret->version.len > 0) {
        struct tfh_str version =
            as_json(surveyor->arena, tfh_value_at(surveyor->arena, object, secret->version));
        entry.version_digest = bound_digest(surveyor, "version", address, secret->text,
                                            (struct tfh_strs){&version, 1, 1});
    }
    return entry;
}

static void add_rotation(struct tfh_arena *arena, struct tfh_change *change,
                         const struct secret *secret)
{
    struct tfh_str why = TFH_STR("It has changed since it was fingerprinted.");
    if (secret->version.len > 0)
        why = tfh_format(arena,
                         "It has changed since it was fingerprinted, but %s has not, so apply will "
                         "not send it.",
                         tfh_path_format(arena, secret->version).ptr);
    TFH_PUSH(arena, &change->rotations, (struct tfh_rotation){secret->path, why});
}

static void compare(struct surveyor *surveyor, struct tfh_change *change,
                    const struct secret *secret, const struct tfh_fingerprint *recorded)
{
    struct tfh_fingerprint now = entry_for(surveyor, recorded->address, secret, change->after);
    bool differs = !tfh_str_eq(now.digest, recorded->digest);
    surveyor->survey.n_changed += differs;
    if (!tfh_action_keeps(change->action))
        return;
    struct tfh_str applied =
        entry_for(surveyor, recorded->address, secret, change->before).version_digest;
    if (!tfh_str_eq(applied, now.version_digest))
        return; /* this plan raises the version */
    if (!tfh_str_eq(applied, recorded->version_digest)) {
        surveyor->survey.n_outdated++;
    } else if (differs) {
        add_rotation(surveyor->arena, change, secret);
        if (secret->version.len > 0)
            TFH_PUSH(surveyor->arena, &surveyor->survey.unsent, now);
    }
}

static void survey_secret(struct surveyor *surveyor, struct tfh_change *change,
                          struct secret *secret)
{
    struct tfh_arena *arena = surveyor->arena;
    struct tfh_fingerprint_survey *survey = &surveyor->survey;
    bool stays = tfh_action_keeps(change->action);
    const struct tfh_fingerprint *recorded =
        tfh_table_get(&surveyor->entries, entry_key(arena, change->address, secret->text));
    if (recorded == NULL && tfh_change_is_move(change))
        recorded = tfh_table_get(&surveyor->entries,
                                 entry_key(arena, change->previous_address, secret->text));
    if (secret->is_unknown) {
        survey->n_unknown++;
        if (recorded != NULL && stays)
            TFH_PUSH(arena, &change->unsure,
                     (struct tfh_unsure){secret->path,
                                         TFH_STR("It is not known while planning, so it cannot be "
                                                 "held against its fingerprint."),
                                         .outlasts_rules = true});
        return;
    }
    TFH_SORT(secret->values, tfh_str_compare);
    TFH_PUSH(arena, &survey->current, entry_for(surveyor, change->address, secret, change->after));
    if (recorded != NULL)
        compare(surveyor, change, secret, recorded);
    survey->n_new += recorded == NULL;
    survey->n_outdated += recorded == NULL && stays;
}

static void index_entries(struct surveyor *surveyor, const struct tfh_fingerprints *recorded)
{
    struct tfh_arena *arena = surveyor->arena;
    TFH_EACH (entry, *recorded) {
        tfh_table_add(arena, &surveyor->entries, entry_key(arena, entry->address, entry->path),
                      entry);
        void **slot = tfh_table_slot(arena, &surveyor->holders, entry->address);
        if (*slot == NULL)
            *slot = TFH_NEW(arena, struct tfh_fingerprints);
        TFH_PUSH(arena, (struct tfh_fingerprints *)*slot, *entry);
    }
}

/* An object that could not be planned, as in a module that is not installed. */
static void keep_entries(struct surveyor *surveyor, const struct tfh_change *change)
{
    const struct tfh_fingerprints *held = tfh_table_get(&surveyor->holders, change->address);
    for (size_t i = 0; held != NULL && i < held->len; i++)
        TFH_PUSH(surveyor->arena, &surveyor->survey.current, held->items[i]);
}

static void survey_change(struct surveyor *surveyor, struct tfh_change *change)
{
    if (change->is_drift || change->mode != TFH_MODE_MANAGED || change->deposed.len > 0)
        return;
    if (change->configured == NULL) {
        if (change->action == TFH_ACTION_NONE)
            keep_entries(surveyor, change);
        return;
    }
    struct tfh_arena_mark mark = tfh_arena_mark(surveyor->arena);
    struct secrets secrets = find_secrets(surveyor->arena, surveyor->matcher, change);
    if (secrets.list.len == 0)
        tfh_arena_rewind(surveyor->arena, mark);
    TFH_EACH (secret, secrets.list)
        survey_secret(surveyor, change, *secret);
}

static void survey_batch(void *context, size_t batch, struct tfh_worker *worker)
{
    struct surveyor surveyor = *(const struct surveyor *)context;
    surveyor.arena = worker->arena;
    for (size_t i = batch * TFH_BATCH_SIZE; i < tfh_batch_end(surveyor.changes, batch); i++)
        survey_change(&surveyor, tfh_change_at(surveyor.changes, i));
    surveyor.by_batch[batch] = surveyor.survey;
}

struct tfh_fingerprint_survey tfh_fingerprints_survey(struct tfh_arena *arena,
                                                      struct tfh_pool *pool, struct tfh_str key,
                                                      const struct tfh_fingerprints *recorded,
                                                      const struct tfh_rules *rules,
                                                      struct tfh_change_set *changes)
{
    size_t n_batches = tfh_batch_count(changes);
    struct surveyor surveyor = {
        arena, keyed_with(key), .matcher = tfh_matcher_new(arena, rules), .changes = changes,
        .by_batch = TFH_ARRAY(arena, struct tfh_fingerprint_survey, n_batches)};
    index_entries(&surveyor, recorded);
    tfh_pool_run(pool, "Taking fingerprints", n_batches, survey_batch, &surveyor);

    struct tfh_fingerprint_survey whole = {.current.key_check =
                                               tfh_fingerprint_key_check(arena, key)};
    for (size_t i = 0; i < n_batches; i++) {
        const struct tfh_fingerprint_survey *part = &surveyor.by_batch[i];
        TFH_EACH (entry, part->current)
            TFH_PUSH(arena, &whole.current, *entry);
        TFH_EACH (entry, part->unsent)
            TFH_PUSH(arena, &whole.unsent, *entry);
        whole.n_new += part->n_new;
        whole.n_changed += part->n_changed;
        whole.n_unknown += part->n_unknown;
        whole.n_outdated += part->n_outdated;
    }
    return whole;
}
