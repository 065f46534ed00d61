from tests.server.conftest import rig

__all__ = ["rig"]
