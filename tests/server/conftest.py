import pytest

from tests.server.rig import Rig


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
        yield rig
    assert not rig.logged("fault"), (tmp_path / "server" / "errors.log").read_text()
