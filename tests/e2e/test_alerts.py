"""The Prometheus rules fire when they should, on metrics that the service really has."""

import re

import requests
from conftest import HERE, ROOT, run

RULES = ROOT / "deploy/alerts.yaml"


def test_promtool_accepts_the_rules_and_their_tests_pass():
    assert "5 rules found" in run("promtool", "check", "rules", RULES)
    assert "SUCCESS" in run("promtool", "test", "rules", HERE / "alerts.yaml")


def test_the_service_has_every_metric_that_the_rules_name(service):
    requests.get(f"{service}/health", timeout=10)
    served = set(re.findall(r"^\w+", requests.get(f"{service}/metrics", timeout=10).text, re.MULTILINE))
    named = set(re.findall(r"queenside_\w+", RULES.read_text()))
    assert named
    assert named <= served
