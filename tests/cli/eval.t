## Text is as `terraform console` prints it.
$ tfhush eval '{ name = "a${1 + 1}", ports = toset([443, 80]), none = tostring(null), id = uuid() }'

$ tfhush eval '["one\ntwo", "::warning::x\n", "\u001b[2J$${x}"]'

## Numbers are exact.
$ tfhush eval '[0.1 + 0.2, 9223372036854775807 + 1, 5.5 % 2, 0 * -1]' --format json

## An expression may come from standard input, or start with a dash.
$ printf '<<-EOT\n  %%{ for x in [1, 2] }${x}%%{ endfor }\n  EOT\n' | tfhush eval - --format json

$ tfhush eval -- -1

## Sensitive parts are masked, and the JSON holds neither their values nor their keys.
$ tfhush eval '{ user = "me", password = sensitive("hunter2") }'

$ tfhush eval '{ (sensitive("hunter2")) = 1 }' --format json

$ tfhush eval '[sensitive("hunter2")]' --show-sensitive --format json

$ tfhush eval '{ a = 1 }[sensitive("hunter2")]'

$ tfhush eval '[for key in sensitive(["hunter2"]) : {}[key]]'

## Errors name their place and cause.
$ tfhush eval '{ name = 1 }.nmae'

$ tfhush eval 'true ? { a = [1] } : { a = "x" }'

$ tfhush eval '{ for x in ["a", "a"] : x => 1 }'

$ tfhush eval 'try(var.region, "none")'

$ tfhush eval 1 --var region=x

## Limits are errors that try() does not hide.
$ tfhush eval 1e999999999

$ python3 -c 'print("try(" + "[for x in [1] : " + "[for x in [[x, x]] : " * 40 + "x" + "]" * 41 + ", 0)")' |
> tfhush eval - 2>&1 | grep -E 'error|limit'

$ tfhush eval '[for r in [range(1000)] : [for a in r : [for b in r : [for c in r : c if false]]]]' 2>&1 |
> grep -E 'error|limit'
