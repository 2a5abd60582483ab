import re
from pathlib import Path

import puzzlegen.cli.commands

PAGE = Path(__file__).parents[3] / "docs" / "commands.md"
COMMANDS = sorted(module.stem for module in Path(puzzlegen.cli.commands.__file__).parent.glob("[a-z]*.py"))


def test_the_manual_lists_every_command_with_a_link():
    rows = re.findall(r"^\| (`.*?) \|.*\]\(", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    listed = re.findall(r"\w+", " ".join(rows))
    assert set(COMMANDS) <= set(listed)


def test_the_help_lists_every_command(bandida):
    assert re.findall(r"^  (\w+)  ", bandida("--help").out.partition("Commands:")[2], re.MULTILINE) == COMMANDS
