## Commands and options that are nearly right get a suggestion.
$ tfhush valdate
error: Unknown command
  = tfhush has no command "valdate". Did you mean "validate"? See "tfhush --help".
[1]
$ tfhush validate --recursve
error: Unknown option
  = validate has no option "--recursve". Did you mean "--recursive"? See "tfhush validate --help".
[1]
$ tfhush validate --rec
error: Unknown option
  = validate has no option "--rec". Did you mean "--recursive"? See "tfhush validate --help".
[1]
$ tfhush validate --format
error: Invalid option
  = --format takes FORMAT.
[1]
$ tfhush validate --format markdown
error: Unknown format
  = validate has no format "markdown". It writes: text, json, sarif, github, compact, junit.
[1]
$ tfhush validate --jobs many
error: Invalid option
  = --jobs takes a number from 1 to 256.
[1]
$ tfhush explain aws_instance
error: Missing operand
  = Usage: tfhush explain [OPTION...] TYPE-OR-ADDRESS PATH
[1]

## A mistyped option does not echo its value, which may be a secret.
$ tfhush plan -vra=token=hunter2
error: Unknown option
  = plan has no option "-vra". Did you mean "--var"? See "tfhush plan --help".
[1]

## With JSON asked for, even a usage error is one JSON document.
$ tfhush validate --nope -json
{"format_version":"1.0","valid":false,"error_count":1,"warning_count":0,"notice_count":0,"diagnostics":[{"severity":"error","summary":"Unknown option","detail":"validate has no option \"--nope\". See \"tfhush validate --help\"."}]}
[1]

## Terraform's spellings work, and options may follow operands.
$ mkdir 'my module' && echo 'locals { a = 1 }' > 'my module/main.tf'
$ tfhush -chdir='my module' validate -no-color
Valid: 1 module checked.
$ tfhush validate 'my module' -json
{"format_version":"1.0","valid":true,"error_count":0,"warning_count":0,"notice_count":0,"diagnostics":[]}

## Letters run together, "--" ends the options, and "-" is an operand.
$ tfhush validate -rj2 'my module'; tfhush validate -j 2 -jobs=1 -- 'my module'
Valid: 1 module checked.
Valid: 1 module checked.
$ echo '1 + 1' | tfhush eval - -no-color
2
$ tfhush validate --recursive=yes
error: Invalid option
  = --recursive takes no value.
[1]

## Every command has help with an example.
$ for command in $(tfhush --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do tfhush $command --help | grep -A1 '^Example' | grep -c "tfhush $command"; done | uniq -c | tr -s ' '
 14 1
$ tfhush --version
tfhush 0.1.0

## A full disk or a closed pipe is a failure.
$ tfhush --help > /dev/full
tfhush: cannot write the output: No space left on device
[1]
$ tfhush eval 'range(1000)[*]' --format json >&- 2>/dev/null
[1]
$ tfhush eval 'setproduct(range(300), range(300))' | head -n 1; echo "${PIPESTATUS[0]}"
tolist([
1

## The manual names every command and option.
$ for command in $(tfhush --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
>   grep -q "^.It Cm $command" "$TOP/man/tfhush.1" || echo "missing: $command"
>   for option in $(tfhush $command --help | sed -n 's/^  ... -\(-[a-z-]*\).*/\1/p'); do
>     grep -Eq "^.It Fl (. , )?$option( |$)" "$TOP/man/tfhush.1" || echo "missing: -$option"
>   done
> done; echo checked
checked

## Bash completes commands, options and their values.
$ . "$TOP/completion/tfhush.bash"
$ offer() { COMP_WORDS=(tfhush "$@") COMP_CWORD=$#; _tfhush; echo "${COMPREPLY[*]}"; }
$ offer ex
explain expand
$ offer --exe; offer --json t; offer --json tofu ""; offer terraform plan --
--executable
terraform tofu
plan
$ offer plan --show
--show-suppressed --show-sensitive
$ offer lint --format ''
text json sarif github compact junit
