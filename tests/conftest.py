from uuid import uuid4

import pytest
from hypothesis import settings

from table import Table

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Keeps backups and the like out of the user's real folders."""
    folder = tmp_path_factory.getbasetemp() / "data" / uuid4().hex
    monkeypatch.setenv("OFFPANEL_DATA", str(folder))
    return folder


@pytest.fixture
def new_table(tmp_path):
    """Makes campaigns: new_table("hero"), or new_table(rules="players-book")."""

    def make(system="faserip", rules=None):
        return Table(tmp_path / f"{len(list(tmp_path.glob('*.offpanel')))}.offpanel", system, rules)

    return make


@pytest.fixture
def table(new_table):
    """A FASERIP campaign on 6 January 1986, with three heroes who have 100 Karma each."""
    table = new_table()
    table(
        'add Volt --abilities "Gd Ex Ty Rm Ex Gd Ty" --karma 100 --resources Gd --power Lightning=Rm',
        'add Sage --abilities "Gd Gd Gd Gd Gd(14) Gd Gd" --karma 100 --resources Ex --popularity 10',
        'add Anvil --abilities "In Gd Am Am Pr Ty Gd" --karma 100',
    )
    return table
