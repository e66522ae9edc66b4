"""A small editor for lsp.t.  It runs the Python on its standard input against `tfhush lsp`.

usage: editor.py [ENCODING]

It counts positions by itself, and prints the text that each range covers.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

ENCODING = sys.argv[1] if len(sys.argv) > 1 else "utf-16"
CODEC, UNIT = ("utf-16-le", 2) if ENCODING == "utf-16" else ("utf-8", 1)
server = subprocess.Popen(["tfhush", "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
log = open("received", "ab")
buffers = {}


def uri(name):
    return Path(name).absolute().as_uri()


def name_of(address):
    return str(Path(unquote(address[len("file://"):])).relative_to(Path.cwd()))


def position(text, at):
    lines = re.split(r"\r\n|\n|\r", text[:at])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(CODEC)) // UNIT}


def offset(text, place):
    start = [0, *(end.end() for end in re.finditer(r"\r\n|\n|\r", text))][place["line"]]
    return start + len(text[start:].encode(CODEC)[:place["character"] * UNIT].decode(CODEC))


def covered(text, span):
    return text[offset(text, span["start"]):offset(text, span["end"])]


def raw(data):
    server.stdin.write(data)
    server.stdin.flush()


def frame(body):
    raw(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))


def send(**message):
    frame(json.dumps({"jsonrpc": "2.0", **message}).encode())


def show_diagnostics(params):
    name = name_of(params["uri"])
    print(f"{name}:" + ("" if params["diagnostics"] else " clean"))
    for found in params["diagnostics"]:
        start = found["range"]["start"]
        level = ["error", "warning", "notice"][found["severity"] - 1]
        head = f"{start['line']}:{start['character']} {level}[{found.get('code', '')}]"
        print(f"  {head} {covered(buffers[name], found['range'])}".rstrip())
        for related in found.get("relatedInformation", []):
            place = related["location"]
            line = place["range"]["start"]["line"]
            print(f"    {related['message']}: {name_of(place['uri'])}:{line}")


def request(method, **params):
    """The answer, after printing all that comes before it."""
    send(id="asked", method=method, params=params)
    while True:
        length = int(server.stdout.readline().split(b":")[1])
        body = server.stdout.read(length + 2)
        log.write(body)
        message = json.loads(body)
        if "error" in message:
            error = message["error"]
            print(f"error {error['code']} for {message['id']}: {error['message']}")
        elif "method" in message:
            show_diagnostics(message["params"])
        if message.get("id") == "asked":
            return message.get("result")


def settle():
    request("textDocument/hover", textDocument={"uri": "untitled:nothing"})


def start():
    return request("initialize", capabilities={"general": {"positionEncodings": [ENCODING]}})


def notify(method, name, **params):
    send(
        method=f"textDocument/{method}",
        params={"textDocument": {"uri": uri(name), **params.pop("document", {})}, **params},
    )
    settle()


def visit(name, text=None):
    buffers[name] = Path(name).read_bytes().decode() if text is None else text
    notify("didOpen", name, document={"version": 1, "text": buffers[name]})


def apply(name, edits):
    changes = []
    for one in sorted(edits, key=lambda e: -offset(buffers[name], e["range"]["start"])):
        text, span = buffers[name], one["range"]
        buffers[name] = (
            text[:offset(text, span["start"])] + one["newText"] + text[offset(text, span["end"]):]
        )
        changes.append({"range": span, "text": one["newText"]})
    notify("didChange", name, contentChanges=changes)


def span_of(name, needle):
    text = buffers[name]
    at = text.index(needle)
    return {"start": position(text, at), "end": position(text, at + len(needle))}


def edit(name, old, new):
    apply(name, [{"range": span_of(name, old), "newText": new}])


def fix(name, needle, choice=0):
    actions = request(
        "textDocument/codeAction",
        textDocument={"uri": uri(name)},
        range=span_of(name, needle),
        context={},
    )
    for action in actions:
        print(f"fix: {action['title']}" + (" (preferred)" if action["isPreferred"] else ""))
    apply(name, actions[choice]["edit"]["changes"][uri(name)])


def ask(method, name, old, typed):
    """Asks at the | in `typed`, with that in place of `old`, and leaves the buffer as it was."""
    text = buffers[name].replace(old, typed, 1)
    at, text = text.index("|"), text.replace("|", "", 1)
    global show_diagnostics
    shown, show_diagnostics = show_diagnostics, lambda params: None
    notify("didChange", name, contentChanges=[{"text": text}])
    answer = request(
        f"textDocument/{method}", textDocument={"uri": uri(name)}, position=position(text, at)
    )
    notify("didChange", name, contentChanges=[{"text": buffers[name]}])
    show_diagnostics = shown
    return text, answer


def complete(name, old, typed, among=""):
    """Prints each label that holds `among`, and the line that taking the last one gives."""
    text, items = ask("completion", name, old, typed)
    items = [item for item in items if among in item["label"]]
    print(f"{typed.strip()}  offers: {' '.join(item['label'] for item in items)}".rstrip())
    for item in items[-1:]:
        span = item["textEdit"]["range"]
        text = (
            text[:offset(text, span["start"])]
            + item["textEdit"]["newText"]
            + text[offset(text, span["end"]):]
        )
        print("    " + text.splitlines()[span["start"]["line"]].strip())


def hover(name, old, typed=None):
    text, answer = ask(
        "hover", name, *((old.replace("|", ""), old) if typed is None else (old, typed))
    )
    print(answer["contents"]["value"] if answer else "no hover")


exec(sys.stdin.read())
server.stdin.close()
server.wait()
