"""`python -m bench.contenders MODULE TASK` prints a timing as JSON."""

import json
import sys
from dataclasses import asdict
from importlib import import_module

import numpy as np

from bench.task import Facts, Task

module, text = sys.argv[1:]
fields = json.loads(text)
task = Task(**fields | {"network": Facts(**fields["network"])})
timing, answer = getattr(import_module(f"bench.contenders.{module}"), task.query)(task)
np.asarray(answer, np.float64).tofile(task.answer)
print(json.dumps(asdict(timing)))
