"""Following a page of the manual, as its reader would."""

import re
import shlex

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
