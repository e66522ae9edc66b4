# shellcheck shell=sh
# Helpers for transcripts that review small plans.

# change TYPE.NAME ACTIONS BEFORE AFTER [MORE]: an element of resource_changes.
change() {
    type=${1%%.*}
    case $type in
    terraform_data) provider=terraform.io/builtin/terraform ;;
    *) provider=registry.terraform.io/hashicorp/${type%%_*} ;;
    esac
    printf '{"address":"%s","mode":"managed","type":"%s","name":"%s","provider_name":"%s",' \
        "$1" "$type" "${1#*.}" "$provider"
    printf '"change":{"actions":["%s"],"before":%s,"after":%s%s}}' \
        "$(echo "$2" | sed 's/,/","/')" "$3" "$4" "${5:+,$5}"
}

# plan CHANGES [MORE]: writes plan.json.
plan() {
    printf '{"format_version":"1.2","resource_changes":[%s]%s}\n' "$1" "${2:+,$2}" >plan.json
}

# tfhush ARGUMENT...: with no configuration here, a review of plan.json gets one of empty blocks,
# without which it would show no values.
tfhush() {
    if [ "$1 ${2-}" != "review plan.json" ] || [ "$(echo ./*.tf)" != "./*.tf" ]; then
        command tfhush "$@"
        return
    fi
    mkdir -p .blocks
    {
        echo 'terraform {}'
        grep -o '"mode":"[a-z]*","type":"[^"]*","name":"[^"]*"' plan.json | sort -u |
            sed 's/"mode":"managed"/resource/; s/"mode":"data"/data/; s/,"[a-z]*":/ /g; s/$/ {}/'
        sed -n 's/.*"output_changes"://p' plan.json | grep -o '"[A-Za-z0-9_-]*":{"actions"' |
            sed 's/\(.*\):{"actions"/output \1 { value = 1 }/'
    } >.blocks/main.tf
    command tfhush "$@" --dir .blocks
}

# update TYPE.NAME BEFORE AFTER [MORE]: writes a plan.json of one update.
update() {
    plan "$(change "$1" update "$2" "$3" "${4-}")"
}

# rule LINE...: writes a .tfhush.hcl of one rule.
rule() {
    { echo 'rule "r" {' && printf '  %s\n' "$@" && echo '}'; } >.tfhush.hcl
}

# verdict [OPTION...]: each change's actions and suppressed paths, and the detailed exit status.
verdict() {
    tfhush review plan.json --json --detailed-exitcode "$@" >report.json
    status=$?
    python3 -c '
import json
for change in json.load(open("report.json"))["resource_changes"]:
    print(*change["change"]["actions"], *(s["path"] for s in change.get("suppressed", [])))'
    return $status
}

# member EXPRESSION [OPTION...]: a part of the JSON report `r`, whose first change is `c`.
member() {
    expression=$1
    shift
    tfhush review plan.json --json "$@" | python3 -c '
import json, sys
r = json.load(sys.stdin)
c = r["resource_changes"][0]
print(json.dumps(eval(sys.argv[1])))' "$expression"
}
