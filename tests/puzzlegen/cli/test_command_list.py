import re
from pathlib import Path

import puzzlegen.cli.commands

PAGE = Path(__file__).parents[3] / "docs" / "commands.md"


def test_the_manual_lists_every_command_with_a_link():
    listed = re.findall(r"^\| \[`(\w+)`\]\(", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    modules = Path(puzzlegen.cli.commands.__file__).parent.glob("[a-z]*.py")
    assert {module.stem for module in modules} <= set(listed)
