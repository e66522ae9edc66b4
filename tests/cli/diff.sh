# shellcheck shell=bash
# For the transcripts of `tfhush diff`. Each case starts with `base`, which commits standard input as
# main.tf, and goes on with `edit`, which applies a sed script and prints the report.
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com GIT_COMMITTER_NAME=test
export GIT_COMMITTER_EMAIL=test@example.com
mkdir repository && cd repository && git init -q -b main || exit

commit() {
    git add -A && git commit -q --allow-empty -m base
}

base() {
    git reset -q --hard 2>/dev/null
    git clean -qfd
    cat >main.tf
    commit
}

edit() {
    git checkout -q main.tf
    sed -i -e "$1" main.tf
    shift
    git diff --quiet && echo 'the edit changed nothing'
    tfhush diff "$@" | grep -v '^$\|unchanged .* hidden\|^ *id  *='
}

# Only what happens to each address.
verdicts() {
    edit "$1" "${@:2}" | grep '^  # [^(]\|^  ?\|^    # [A-Z]\|^Against\|unless\|changed nothing'
}
