import pytest


@pytest.fixture
def table(new_table):
    """A HERO campaign. Tamsin's Equipment pool is 62, and Bram's is 50."""
    table = new_table("hero")
    table(
        'add Tamsin --xp 12 --gp 50000 --set PRE=18 --skill Spellcraft=13 --skill "Arcana: Fire=12"',
        'add Bram --gp 1000 --set PRE=13 --skill "PS: Enchant Potions=14"',
    )
    return table
