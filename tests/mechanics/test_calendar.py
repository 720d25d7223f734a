import pytest


@pytest.mark.parametrize(
    ("span", "now"),
    [
        ("3w", "1986-01-27 00:00"),
        ("10D", "1986-01-16 00:00"),
        ("6h", "1986-01-06 06:00"),
        ("2mo", "1986-03-06 00:00"),
        ('"1 week, 2 days"', "1986-01-15 00:00"),
        ("1986-02-01", "1986-02-01 00:00"),
        ('"Feb 1, 1986"', "1986-02-01 00:00"),
        ("13/1/1986", "1986-01-13 00:00"),
        ("next", "1986-01-13 00:00"),
    ],
)
def test_waiting(table, span, now):
    shown = table(f"wait {span}", "table")
    assert f"{shown.date} {shown.time:%H:%M}" == now


@pytest.mark.parametrize(
    ("span", "because"),
    [
        ("99999999w", "at most 10 years"),
        ("99999999999mo", "at most 10 years"),
        ("2999-01-01", "at most 10 years"),
        ("2m", "no length of time"),
        ("3", "no length of time"),
        ("-1d", "no length of time"),
        ("0d", "already"),
        ("1985-01-01", "already"),
        ("2/3/1986", "could be 3 February 1986 or 2 March 1986"),
        ("1986-02-30", "not a whole date"),
    ],
)
def test_what_is_no_wait(table, span, because):
    table.refuses(f"wait {span}", because)


def test_chores_post_in_date_order(table):
    lines = table("rent Sage office", "wait 2mo").lines
    assert [line.at for line in lines] == sorted(line.at for line in lines)
    assert sum("rent" in line.text for line in lines) == 2


def test_one_long_wait_is_the_same_as_many_short_ones(table):
    table("rent Sage office", 'rent Anvil "efficiency apartment"', "wait 90d")
    at_once = table("table")
    assert table("undo", *["wait 36h"] * 60, "table") == at_once


def test_with_nothing_due_there_is_no_next(new_table):
    new_table().refuses("wait next", "Nothing is due")
