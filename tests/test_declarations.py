"""Every command is documented, exported, and has examples that parse."""

from importlib import import_module

import pytest

import offpanel
from offpanel import Upload, systems
from offpanel.cli import render
from offpanel.commands import catalog, words
from offpanel.core.params import params
from offpanel.demo import make_demo

EVERY = [(system, name) for system in systems.NAMES for name in catalog.commands(system)]


@pytest.mark.parametrize(("system", "name"), EVERY)
def test_a_command_has_a_summary_help_and_examples(system, name):
    command = catalog.commands(system)[name]
    paragraphs, examples = catalog.explanation(command)
    assert paragraphs[0].endswith(".")
    assert all(param.help for param in params(command))
    assert examples
    for example in examples:
        assert words.split(example)[0] == name
        assert words.parse(words.split(example), system, lambda path: Upload(path, b"")).command


@pytest.mark.parametrize(("system", "name"), EVERY)
def test_a_command_is_in_the_python_api(system, name):
    exported = [*offpanel.__all__, *import_module(f"offpanel.systems.{system}").__all__]
    assert catalog.commands(system)[name].__name__ in exported


@pytest.mark.parametrize("system", systems.NAMES)
def test_no_two_commands_share_a_name(system):
    assert sum(map(len, catalog.topics(system).values())) == len(catalog.commands(system))


@pytest.mark.parametrize("system", systems.NAMES)
def test_the_demo_is_lived_in_and_sound(tmp_path, system):
    campaign = make_demo(tmp_path / "demo.offpanel", system)
    assert campaign.do(offpanel.Verify()).entries > 15
    assert len(campaign.do(offpanel.Nights()).nights) > 1
    for profile in campaign.do(offpanel.Overview()).characters:
        assert profile.name in "".join(render.lines(profile.blocks(), 80))
