from types import SimpleNamespace

from game.server import garbage


def test_a_crowded_server_collects_only_when_the_memory_for_a_client_has_doubled(monkeypatch):
    fake = SimpleNamespace(enabled=True, collections=0, freeze=lambda: None, set_threshold=lambda *_: None)
    fake.isenabled = lambda: fake.enabled
    fake.enable = lambda: setattr(fake, "enabled", True)
    fake.disable = lambda: setattr(fake, "enabled", False)
    fake.collect = lambda: setattr(fake, "collections", fake.collections + 1)
    monkeypatch.setattr(garbage, "gc", fake)
    collector = garbage.Collector()

    def tick(online, blocks):
        monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks))
        collector.tick(online)
        return fake.enabled, fake.collections

    assert tick(200, 20_000) == (True, 0)
    assert tick(300, 30_000) == (False, 0)
    assert tick(2000, 200_000) == (False, 0)
    assert tick(500, 200_000) == (False, 0)
    assert tick(500, 400_001) == (False, 1)
    assert tick(500, 400_001) == (False, 1)
    assert tick(10, 400_001) == (True, 1)
