import json
import shutil

import msgspec
import pytest

from game.storage.settings import Settings
from game.storage.store import Store


def test_changes_are_saved_at_once(open_store):
    store = open_store()
    assert store.settings == Settings()
    store.change(name="Оля", window=(900, 600), folder="/games/\udcff", music_volume=1.0001)
    expected = Settings(name="Оля", window=(900, 600), folder="/games/\udcff", music_volume=1)
    assert store.settings == open_store().settings == expected
    assert store.take_problems() == []


def test_a_value_that_could_not_be_read_back_is_not_taken(open_store):
    store = open_store()
    with pytest.raises(msgspec.ValidationError):
        store.change(music_on="yes")
    assert store.settings == open_store().settings == Settings()


def test_two_windows_keep_each_others_changes(open_store):
    one, two = open_store(), open_store()
    one.change(language="uk", setups={"lines": {"preview": "none"}})
    two.change(music_on=False, setups={"gomoku": {"width": 9}})
    setups = {"lines": {"preview": "none"}, "gomoku": {"width": 9}}
    assert open_store().settings == Settings(language="uk", music_on=False, setups=setups)


def test_unknown_keys_survive_and_any_unicode_form_is_read(open_store, folder):
    (folder / "settings.json").write_text('{"version": 1, "skin": ["dark"], "name": "棋"}', "utf-16")
    open_store().change(fullscreen=True)
    stored = json.loads((folder / "settings.json").read_bytes())
    assert (stored["skin"], stored["name"], stored["fullscreen"]) == (["dark"], "棋", True)


@pytest.mark.parametrize("data", [b"", b'{"name": "A', b"[]", b"\xff\xfe\xfd", b"[" * 100_000], ids=len)
def test_a_damaged_file_is_kept_and_told_of_once(open_store, folder, data):
    (folder / "settings.json").write_bytes(data)
    store = open_store()
    assert store.settings == Settings()
    store.change(name="Ann")
    [problem] = store.take_problems()
    assert (problem.code, problem.path.read_bytes()) == ("settings_damaged", data)
    assert open_store().take_problems() == []


@pytest.mark.parametrize("bad", ['"music_volume": NaN', '"window": [0, -4]', '"setups": 3', '"version": "x"'])
def test_one_bad_value_does_not_cost_the_others(open_store, folder, bad):
    (folder / "settings.json").write_text(f'{{"name": "Ann", {bad}}}')
    store = open_store()
    assert store.settings == open_store().settings == Settings(name="Ann")
    assert [problem.code for problem in store.take_problems()] == ["settings_damaged"]


def test_each_damage_in_mid_run_gets_a_name_of_its_own(open_store, folder):
    store = open_store()
    store.change(name="Ann")
    for noise in ("one", "two"):
        (folder / "settings.json").write_text(noise)
        store.change(track=noise)
    assert [problem.path.read_text() for problem in store.take_problems()] == ["one", "two"]
    assert open_store().settings == Settings(name="Ann", track="two")


def test_a_newer_file_is_read_but_never_changed(open_store, folder):
    text = '{"version": 2, "language": "ru", "music_volume": "loud"}'
    (folder / "settings.json").write_text(text)
    store = open_store()
    store.change(name="Ann")
    store.close()
    assert store.settings == Settings(language="ru", name="Ann")
    assert [problem.code for problem in store.take_problems()] == ["settings_newer"]
    assert (folder / "settings.json").read_text() == text


def test_a_data_folder_that_is_a_file_does_not_stop_the_game(folder):
    (folder / "file").write_text("mine")
    store = Store(folder / "file")
    store.change(name="Ann")
    assert (store.settings.name, store.library.last_played()) == ("Ann", None)
    assert [(problem.code, problem.detail) for problem in store.take_problems()] == [("cannot_save", "other")]


def test_the_sample_of_version_1_opens(open_store, folder, samples):
    shutil.copy(samples / "settings-1.json", folder / "settings.json")
    store = open_store()
    assert store.settings == Settings(
        language="uk",
        music_volume=0.25,
        name="Оля",
        window=(1280, 800),
        setups={"lines": {"preview": "none"}},
    )
    assert store.take_problems() == []
