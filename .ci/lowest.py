"""Print pip constraints that hold each dependency in pyproject.toml to the lowest version that it allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in [*project["dependencies"], *project["optional-dependencies"]["dask"]]:
    name, lowest = re.match(r"([\w-]+)(?:\[.*\])?>=([\w.]+)", requirement).groups()
    print(f"{name}=={lowest}")
