"""Runs in Pyodide on the trimmed library, and prints what could not be loaded or used."""

import json
from importlib import import_module

with open("job.json") as file:
    job = json.load(file)
faults = []


def attempt(name, action, *arguments):
    try:
        action(*arguments)
    except Exception as error:
        faults.append(f"{name}: {error!r}")


def load_template(name):
    from campaign_widgets.ui.render import environment

    environment().get_template(name)


for name in job["modules"]:
    attempt(name, import_module, name)
for name in job["templates"]:
    attempt(name, load_template, name)
for statement in job["statements"]:
    attempt(statement, exec, statement, {})
print(json.dumps(faults))
