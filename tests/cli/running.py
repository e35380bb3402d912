import json
import shlex

from click.testing import CliRunner

from skirmish.cli import skirmish


def invoke(line):
    """Any exception but an exit is raised, as the traceback that a user would have seen."""
    return CliRunner().invoke(skirmish, shlex.split(line), catch_exceptions=False)


def document(line):
    result = invoke(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
