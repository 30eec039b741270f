"""`python -m bench.contenders MODULE` runs a contender, as `task.py` describes."""

import json
import sys
from importlib import import_module
from pathlib import Path

from bench.task import Facts, Task

fields = json.loads(Path("task.json").read_text())
task = Task(**fields | {"network": Facts(**fields["network"])})
getattr(import_module(f"bench.contenders.{sys.argv[1]}"), task.question)(task)
