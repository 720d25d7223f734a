import pytest


@pytest.fixture
def lab(new_table):
    """Volt, of Excellent Reason and deep pockets, and Sage, who lives on 10 RP a week."""
    table = new_table()
    table(
        'add Volt --abilities "Gd Ex Ty Rm Ex Gd Ty" --resources Mn --rp 5000 --karma 100',
        'add Sage --abilities "Gd Gd Gd Gd Ex Gd Gd" --resources Gd --rp 90 --karma 500',
    )
    return table


@pytest.fixture
def built(lab):
    """Makes Volt a finished 550 RP blaster: built(45) is flawed, and built(46) sound."""

    def build(die):
        lab(
            f"invent Volt Blaster range=Ex damage=Rm --size pocket --workers 550 --secret-roll {die}",
            "wait 3h",
        )
        return lab

    return build
