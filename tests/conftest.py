import os
from pathlib import Path

import pytest


@pytest.fixture
def data():
    """The folder of real networks."""
    if not os.environ.get("BYWAY_DATA"):
        pytest.skip("needs BYWAY_DATA")
    return Path(os.environ["BYWAY_DATA"])
