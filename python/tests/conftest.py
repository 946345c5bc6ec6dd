import os
from pathlib import Path

import pytest
from support import FACE, shortened


@pytest.fixture(scope="session")
def eager_file(tmp_path_factory):
    """A cascade that finds something in any picture."""
    return shortened(FACE, 4, tmp_path_factory.mktemp("models"))


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("HAARVEST_DATA"):
        pytest.skip("HAARVEST_DATA is not set")
    return Path(os.environ["HAARVEST_DATA"]) / "data"
