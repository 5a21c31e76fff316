"""The manual's examples work as written."""

import re
import shlex

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.commands import companion
from tests.support.tools import REPOSITORY

STEP = re.compile(
    r"^(?:\*\*`(?P<file>.+)`\*\*(?P<more>, at the end)?\n\n)?"
    r"```(?P<language>\w+)\n(?P<text>(?s:.*?))```",
    re.MULTILINE,
)


def follow(page, folder):
    """Write each file and run each `companion` command. Gives the folder and what was printed."""
    printed = ""
    for step in STEP.finditer((REPOSITORY / "docs/manual" / page).read_text("utf-8")):
        if step["file"]:
            (folder / step["file"]).parent.mkdir(exist_ok=True)
            with (folder / step["file"]).open(
                "a" if step["more"] else "x", encoding="utf-8"
            ) as file:
                file.write(step["text"])
            assert companion(folder, "check").stderr == ""
        for line in step["text"].splitlines() if step["language"] == "sh" else ():
            program, *arguments = shlex.split(line)
            if program == "cd":
                folder /= arguments[0]
            elif program == "companion":
                result = companion(folder, *arguments)
                assert result.exit_code == 0, result.output
                printed += result.stdout
    return folder, printed


@pytest.mark.parametrize(
    ("page", "total"),
    [("writing-rules.md", "4 rule sets"), ("checks.md", "4 rule sets"), ("scenarios.md", None)],
)
def test_examples_have_no_mistakes(tmp_path, page, total):
    companion(tmp_path, "new", ".")
    before = set(tmp_path.rglob("*.yaml"))
    follow(page, tmp_path)
    if total:
        assert total in companion(tmp_path, "check").stdout
    else:
        added = set(tmp_path.rglob("*.yaml")) - before
        assert [companion(tmp_path, "odds", file).exit_code for file in added] == [0, 0]


def test_a_campaign_without_our_rules_is_shown_how_to_make_a_scenario(tmp_path):
    companion(tmp_path, "new", ".", "--no-rules")
    follow(tmp_path / "README.md", tmp_path)
    assert "1 scenario" in companion(tmp_path, "check").stdout
    assert "Our cart" in companion(tmp_path, "odds", "rules_data/scenarios/first-race.yaml").stdout


def test_the_tutorial(tmp_path, publish, page):
    folder, printed = follow("tutorial.md", tmp_path)
    assert "50%" in printed
    site = publish(folder)

    page.goto(f"{site.url}rules/sledges/on-the-ice/")
    expect(page.get_by_text("An hour without furs costs 1d4 hit points.")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Roll.*d6"))).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("exposure")
    expect(page.locator("dialog a[href$='#frostbite']").first).to_be_visible()

    page.goto(f"{site.url}rules/sledges/calculator/take-a-corner/")
    widget = ready(page, "check-odds")
    widget.get_by_label("Driving bonus").fill("5")
    expect(widget.locator(".cc-headline")).to_contain_text("80%")

    page.goto(f"{site.url}serum-run/")
    expect(ready(page, "nautical-tracker")).to_contain_text("The serum run")
