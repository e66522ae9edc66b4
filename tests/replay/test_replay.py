"""Tests of providers/replay that need no provider. $TFHUSH is the binary."""
import json
import os
import tempfile
import unittest
from pathlib import Path

from measure.shape import Node
from measure.wire import UNKNOWN
from replay import core, examples, first_facts, learn, score, strictness, suspects
from replay.cases import Case
from replay.conditions import Argument
from replay.facts_file import FactsFile, Member
from replay.go_source import Source
from replay.names import Names
from replay.suspects import Suspect
from replay.verdict import Verdict, judge

TFHUSH = Path(os.environ["TFHUSH"]).resolve()


def case(kind="edited", action="update", after=None, number=0, path="size", **fields):
    defaults = dict(type_name="t", source="", provider_block="plain", config="", state="{}")
    defaults.update({**dict(schema_version=0, replace=[], written={}, legacy=True), **fields})
    return Case(number=number, kind=kind, path=path, action=action, after=after, **defaults)


def change(actions, after, **extra):
    return {"change": {"actions": actions, "after": after}, **extra}


class Verdicts(unittest.TestCase):
    def test_each_kind_of_fault(self):
        doubt = {"unsure": [{"path": "rule[0].port", "why": ""}]}
        one, two = ({"rule": [{"port": port}], "size": 1} for port in (1, 2))
        for fault, action, ours in [
            ("", "update", change(["update"], two)),
            ("missed", "update", change(["no-op"], one)),
            ("", "update", change(["no-op"], one, **doubt)),
            ("false", "no-op", change(["update"], one)),
            ("false", "no-op", change(["update"], one, **doubt)),
            ("wrong_action", "replace", change(["update"], two)),
            ("", "replace", change(["update"], two, may_replace=True)),
            ("wrong_action", "update", change(["delete", "create"], two, may_replace=True)),
            ("wrong_values", "update", change(["update"], one)),
            ("", "update", change(["update"], one, **doubt)),
            ("wrong_values", "update", change(["update"], {**one, "size": 2}, **doubt)),
        ]:
            with self.subTest(action=action, ours=ours):
                self.assertEqual(judge(case(action=action, after=two), ours).fault, fault)

    def test_order_and_zeros_do_not_count(self):
        theirs = case(after={"names": ["a", "b"], "note": "", "policy": '{"a": 1}'})
        ours = change(["update"], {"names": ["b", "a"], "note": None, "policy": '{"a":1}'})
        self.assertEqual(judge(theirs, ours).fault, "")


class Proposal(unittest.TestCase):
    def test_only_an_unchanged_element_of_a_set_keeps_its_computed_values(self):
        root = Node("", None, nesting="single", block=True)
        rule = Node("rule", root, nesting="set", block=True)
        rule.children = [Node("id", rule, "string", computed=True), Node("port", rule, "number")]
        root.children = [rule]
        prior = {"rule": [{"id": "a", "port": 1}, {"id": "b", "port": 2}]}
        config = {"rule": [{"id": None, "port": 3}, {"id": None, "port": 2}]}
        expected = {"rule": [{"id": None, "port": 3}, {"id": "b", "port": 2}]}
        self.assertEqual(core.propose(root, prior, config), expected)


class WithTfhush(unittest.TestCase):
    def test_examples_come_as_written(self):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "terraform-aws-network")
            folder.mkdir()
            (folder / "main.tf").write_text(
                'variable "name" {}\n'
                'resource "aws_iam_role" "a" {\n  name = upper(var.name)\n}\n'
                'resource "aws_flow_log" "b" {\n  iam_role_arn = aws_iam_role.a.arn\n'
                "  tags = aws_iam_role.a.tags_all\n}\n"
            )
            found = {e.type_name: e.config for e in examples.gather(TFHUSH, folder, Names({}))}
        log = {"iam_role_arn": "arn:aws:iam::123456789012:role/a", "tags": UNKNOWN}
        self.assertEqual(found, {"aws_iam_role": {"name": "NAME"}, "aws_flow_log": log})

    def test_cases_share_a_plan_and_one_may_be_refused(self):
        state = json.dumps({"id": "-", "input": ["a"], "result": ["a"]})
        cases = [
            case(type_name="random_shuffle", config=config + "\n", state=state, action="no-op")
            for config in ('input = ["a"]', "size = 1", 'input = ["b"]')
        ]
        faults = [verdict.fault for _, verdict in score.judged(TFHUSH, "random-3.9.0", cases)]
        self.assertEqual(faults, ["", "refused", "false"])


class Learning(unittest.TestCase):
    """The planner here knows two words, and every edit is to `size`."""

    def learnt(self, actions):
        class Schema:
            types = ["t"]

            def members(self, type_name):
                return {"size": Member("size")}

        def planner(cases):
            words = FactsFile(path).types["t"].get("size", {})
            for one in cases:
                is_doubtful = "replace-maybe" in words
                action = "replace" if "replace" in words else "update"
                fault = "" if action == one.action or is_doubtful else "wrong_action"
                forcing = ["size"] if action == "replace" else []
                yield one, Verdict(action, fault, replace=forcing, may_replace=is_doubtful)

        cases = [case(action=action, after={}, number=n) for n, action in enumerate(actions)]
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "fake-1.0.0.tsv")
            path.write_text("# tfhush facts 1: fake 1.0.0, 1 of 1 resource types\nt\t.\tlegacy\n")
            learn.learn(FactsFile(path), Schema(), lambda: iter(cases), planner, {})
            return path.read_text().splitlines()[2:]

    def test_a_rule_needs_enough_witnesses_and_no_exception(self):
        self.assertEqual(self.learnt(["replace"] * 3), ["t\tsize\treplace"])
        self.assertEqual(self.learnt(["replace"]), ["t\tsize\treplace-maybe"])
        self.assertEqual(self.learnt(["replace"] * 3 + ["update"]), ["t\tsize\treplace-maybe"])
        self.assertEqual(self.learnt(["update"] * 3), [])


GO_SOURCE = """package disks

func register() map[string]*schema.Resource {
    return map[string]*schema.Resource{
        "fake_disk": resourceDisk(),
    }
}

func resourceDisk() *schema.Resource {
    return &schema.Resource{
        Update: func(d *schema.ResourceData) error {
            return d.ForceNew("name")
        },
        CustomizeDiff: customdiff.All(
            refuseShrinking,
        ),
        Schema: map[string]*schema.Schema{
            names.AttrName: {
                ForceNew: true,
            },
            "size": {},
            "kind": {},
            "log": logSchema(),
        },
    }
}

func logSchema() *schema.Schema {
    return &schema.Schema{
        Elem: map[string]*schema.Schema{
            "prefix": {
                // Not d.Get("size").
                DiffSuppressFunc: func(k, old, new string, d *schema.ResourceData) bool {
                    return !d.Get("log.0.enabled").(bool)
                },
            },
            "enabled": {},
        },
    }
}

func refuseShrinking(d *schema.ResourceDiff) error {
    if d.Get("kind") == "fast" && d.HasChange(names.AttrName) {
        return d.ForceNew("size")
    }
    return nil
}
"""


class Suspects(unittest.TestCase):
    def test_code_that_plans_is_traced_to_its_arguments(self):
        class Schema:
            types = ["fake_disk"]

            def members(self, type_name):
                paths = ("name", "size", "kind", "log", "log.prefix", "log.enabled")
                return {path: Member(path) for path in paths}

        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "disk.go").write_text(GO_SOURCE.replace("    ", "\t"))
            suspects.save(Path(scratch), suspects.find(Source(Path(scratch)), Schema()))
            found = suspects.load(Path(scratch))
        expected = {
            "size": Suspect(["kind", "name"], decides_replacement=True),
            "kind": Suspect(["name", "size"]),
            "name": Suspect(["kind", "size"]),
            "log.prefix": Suspect(["log.enabled"], compares=True),
        }
        self.assertEqual(found, {"fake_disk": expected})

    def test_a_verdict_on_one_needs_many_witnesses(self):
        def hedged(words, objects):
            lines = {"size": dict.fromkeys(words)}
            cases = [
                case(kind, "replace", number=number)
                for number in range(objects)
                for kind in ("edited", "unknown")
            ]
            suspect = Suspect(decides_replacement=True)
            strictness.hedge(lines, {"size": suspect}, strictness.Witnesses(cases))
            return sorted(lines["size"].keys() - set(words))

        enough = strictness.WITNESSES_OF_A_SUSPECT
        self.assertEqual(hedged(["replace"], enough), ["update-if-unknown"])
        self.assertEqual(hedged(["replace-with-flag"], enough), [])
        self.assertEqual(hedged(["replace"], enough - 1), ["replace-maybe", "update-if-unknown"])
        self.assertEqual(hedged([], 1), ["replace-maybe", "update-if-unknown"])
        self.assertIn("doubt-drop", hedged(["inert-if"], 1))


class Conditions(unittest.TestCase):
    """Each edit is (size before, size after, kind)."""

    def found(self, method, dropped, heeded, context=("kind",)):
        argument = Argument("size", {p: Member(p) for p in ("size", "kind")}, {}, list(context))
        numbers = iter(range(100))

        def situation(before, after, kind):
            edited = case(number=next(numbers), written={"size": after, "kind": kind})
            return argument.situation(edited, {"size": before, "kind": kind})

        sides = ([situation(*edit) for edit in side] for side in (dropped, heeded))
        return next(getattr(argument, method)(*sides), None)

    def test_one_setting_tells_them_apart(self):
        dropped, heeded = [(1, 2, "fixed"), (4, 3, "fixed")], [(1, 2, "free"), (4, 3, None)]
        self.assertEqual(self.found("switches", dropped, heeded), {"inert-if": {"kind": ["fixed"]}})
        self.assertIsNone(self.found("switches", dropped, heeded + [(5, 6, "fixed")]))

    def test_a_doubt_covers_all_that_was_dropped_and_little_else(self):
        lowered = [(20, 10, "a"), (40, 30, "b"), (50, 45, "c"), (70, 60, "d")]
        heeded = [(10, 20, "a"), (30, 40, "b"), (90, 80, "a")]
        self.assertEqual(self.found("narrow_doubts", lowered, heeded), {"doubt-if-lowered": None})
        self.assertIsNone(self.found("narrow_doubts", lowered + [(1, 2, "e")], heeded))


class StoredJson(unittest.TestCase):
    def noted(self, words, *pairs):
        lines = {"text": dict.fromkeys(words)}
        cases = [case("", "create", {"text": new}, written={"text": old}) for old, new in pairs]
        first_facts.note_stored_json(lines, {"text": Member("text")}, cases)
        return {word: detail for word, detail in lines["text"].items() if word not in words}

    def test_a_compact_form_is_noted_only_if_it_is_always_stored(self):
        compacted, kept = ('{ "b": 1, "a": 2 }', '{"a":2,"b":1}'), ("[ 1 ]", "[ 1 ]")
        self.assertEqual(self.noted(["json"], compacted), {"stored-json": None})
        self.assertEqual(self.noted(["json"], compacted, kept), {})

    def test_names_come_from_what_the_provider_keeps(self):
        pair = '[{"EntryPoint": [], "typo": 1}]', '[{"dockerLabels":{"mine":"x"},"entryPoint":[]}]'
        names = {".dockerlabels": "dockerLabels", ".entrypoint": "entryPoint"}
        self.assertEqual(self.noted(["containers"], pair), {"json-names": names})


if __name__ == "__main__":
    unittest.main()
