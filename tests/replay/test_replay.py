"""Tests of providers/replay that need no provider. $TFHUSH is the binary."""
import json
import os
import tempfile
import unittest
from pathlib import Path

from measure.shape import Node
from measure.wire import UNKNOWN
from replay import core, examples, learn, score
from replay.cases import Case
from replay.facts_file import FactsFile, Member
from replay.names import Names
from replay.verdict import Verdict, judge

TFHUSH = Path(os.environ["TFHUSH"]).resolve()


def case(kind="edited", action="update", after=None, number=0, path="size", **fields):
    defaults = dict(type_name="t", source="", provider_block="plain", config="", state="{}")
    defaults.update(schema_version=0, replace=[], written={}, legacy=True, **fields)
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
            learn.learn(FactsFile(path), Schema(), lambda: iter(cases), planner)
            return path.read_text().splitlines()[2:]

    def test_a_rule_needs_enough_witnesses_and_no_exception(self):
        self.assertEqual(self.learnt(["replace"] * 3), ["t\tsize\treplace"])
        self.assertEqual(self.learnt(["replace"]), ["t\tsize\treplace-maybe"])
        self.assertEqual(self.learnt(["replace"] * 3 + ["update"]), ["t\tsize\treplace-maybe"])
        self.assertEqual(self.learnt(["update"] * 3), [])


if __name__ == "__main__":
    unittest.main()
