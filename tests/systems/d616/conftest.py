import pytest


@pytest.fixture
def table(new_table):
    """Two heroes, and a villain with a Melee defence of 16 and 1 of damage reduction."""
    table = new_table("d616")
    table(
        'add Spark --rank 4 --abilities "5 7 3 3 0 4" --power "Mighty 1" --trait "Situational Awareness"',
        'add Moth --rank 2 --abilities "1 4 1 2 4 2" --weapon bow',
        'add Rustjaw --rank 4 --abilities "6 2 7 2 1 1" --power "Sturdy 1" --role villain',
    )
    return table
