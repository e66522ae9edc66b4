# Bash completion for tfhush.  Commands and options come from its own help.

_tfhush_words() {
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]}
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    # Our options go before these two commands, and Terraform's after.
    if [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " =~ ^\ (-.*\ )?(terraform|tofu)\  ]]; then
        [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " == *" plan "* ]] || echo plan
        return
    elif [[ $command == -* ]]; then
        command=terraform
        [[ $current == -* || $previous == --format ]] || echo terraform tofu
    elif ((COMP_CWORD == 1)); then
        "$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'
        return
    fi
    case $previous in
    --format) "$program" "$command" --help | sed -n '/--format FORMAT/ { s/.*: //; s/,//g; p; }' ;;
    --color) echo always never auto ;;
    --since | --base) git for-each-ref --format='%(refname:short)' && echo HEAD ;;
    --explain) echo all && "$program" lint --explain all | sed -n 's/^### //p' ;;
    --dialect) echo terraform opentofu ;;
    --fail-on)
        if [[ $command == diff ]]; then
            echo destroy replace ignored unignored unsure
        else
            echo notice warning error never
        fi
        ;;
    schema) echo list show import ;;
    *) [[ $current != -* ]] || "$program" "$command" --help | sed -n 's/^  ... \(--[a-z-]*\).*/\1/p' ;;
    esac
}

_tfhush() {
    mapfile -t COMPREPLY < <(compgen -W "$(_tfhush_words 2>/dev/null)" -- "${COMP_WORDS[COMP_CWORD]}")
}

complete -o default -F _tfhush tfhush
