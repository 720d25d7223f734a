import pytest


@pytest.fixture
def table(new_table):
    """One hero, with 6 Inventing Points and $500."""
    table = new_table("newsalem")
    table(
        "add Vera --intelligence 15 --charisma 11 --level 4 --resources 500 --power Smoke "
        "--knowledge Chemistry --knowledge Locks"
    )
    return table
