"""The command line, as a process would see it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from offpanel.cli.main import main
from offpanel.commands.words import split

VOLT = 'add Volt --abilities "Gd Ex Ty Rm Ex Gd Ty"'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OFFPANEL_CAMPAIGN", raising=False)
    monkeypatch.delenv("OFFPANEL_DEBUG", raising=False)

    def run(line, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(split(line))
        out, err = capsys.readouterr()
        assert stopped.value.code == code, err
        assert not (code and out)
        return err if code else out

    return run


@pytest.fixture
def playing(run):
    run("new game --system faserip --date 1986-01-06")
    run(VOLT)
    return run


def process(line, **environment):
    command = [sys.executable, "-m", "offpanel", *split(line)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True).stdout


def test_a_calculator_needs_no_campaign_and_prints_exact_fractions(run):
    assert json.loads(run("--json faserip odds Ex --shift -3"))["at_least"]["green"] == "9/20"
    assert "offpanel faserip promote" in run("promote Volt", 1)


def test_house_rules_apply_to_calculators_when_a_campaign_is_at_hand(playing):
    playing("adopt-rules players-book")
    assert [
        json.loads(playing(f"{prefix} cost power 30 36 --json"))["karma"] for prefix in ("", "faserip")
    ] == [4400] * 2


def test_finding_the_campaign(playing, monkeypatch):
    playing("new other.offpanel --system faserip")
    assert "game.offpanel or other.offpanel" in playing("show", 1)
    monkeypatch.setenv("OFFPANEL_CAMPAIGN", "other.offpanel")
    assert "Volt" not in playing("show")
    assert "Volt" in playing("-c game.offpanel show")
    assert "no campaign at lost.offpanel" in playing("-c lost.offpanel show", 1)
    assert not Path("lost.offpanel").exists()


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("spend Volt -5", 1, "1 or more"),
        ("show Vlot", 1, 'Did you mean "Volt"'),
        ("new game.offpanel --system faserip", 1, "already exists"),
        ("new a.offpanel --system dnd", 1, "faserip"),
        ("new no/such/a.offpanel --system faserip", 1, "cannot be made"),
        ("new a.offpanel --system faserip --rules lost.toml", 1, "cannot be read"),
        ("new a.offpanel --system faserip --date soon", 1, "not a whole date"),
        ("--as Volt wait 1d", 1, "Only the Judge"),
        ("wait 1d --as Volt", 1, "Only the Judge"),
        ("awrd Volt", 2, 'Did you mean "award"'),
        ("award", 2, "Missing argument"),
        ("award Volt --karm 5", 2, "--karma"),
    ],
)
def test_exit_codes(playing, line, code, said):
    before = Path("game.offpanel").read_bytes()
    assert said in playing(line, code)
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


@pytest.mark.parametrize("content", [b"", b"Name,F,A,S,E,R,I,P\n" * 50], ids=len)
def test_a_file_that_is_no_campaign(run, content):
    Path("a.offpanel").write_bytes(content)
    for line in ("show", "award Volt --karma 5"):
        assert "not an Offpanel campaign" in run(line, 1)
    assert Path("a.offpanel").read_bytes() == content


def test_help_has_arguments_and_an_example(playing):
    assert "award" in playing("--help")
    shown = playing("award --help")
    assert "HEROES" in shown
    assert "offpanel award Volt Sage" in shown


def test_a_batch_names_its_bad_line_and_keeps_nothing(playing):
    Path("night.txt").write_bytes(b"# Thursday\n\naward Volt --karma 5\r\nspend Volt 99\n")
    assert playing("batch night.txt", 1).startswith("Line 4 of night.txt: Volt has 6 RP")
    assert json.loads(playing("--json verify"))["entries"] == 2


def test_words_keep_backslashes_and_apostrophes():
    line = r"""import C:\new\table.csv "D:\My Games\" O'Neil 'a b' --note="it's ok" “x y”"""
    assert split(line) == [
        "import",
        r"C:\new\table.csv",
        "D:\\My Games\\",
        "O'Neil",
        "a b",
        "--note=it's ok",
        "x y",
    ]


def test_a_table_fits_the_terminal(playing, monkeypatch):
    monkeypatch.setenv("COLUMNS", "72")
    playing("award Volt --stop robbery --arrest robbery --lives 3 --foe Am")
    assert max(map(len, playing("log").splitlines())) < 72


def test_a_windows_console_gets_what_it_can_show_and_json_loses_nothing(playing):
    playing("rename Volt Zoë雷")
    assert "Zoë?" in process("show", PYTHONIOENCODING="cp1252").decode("cp1252")
    assert json.loads(process("--json show", PYTHONIOENCODING="cp1252"))["characters"][0]["name"] == "Zoë雷"


def test_colour_is_for_terminals_that_want_it(playing, monkeypatch):
    assert "\x1b" not in playing("log")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" in playing("log")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in playing("log")


@pytest.mark.parametrize(
    ("typed", "offered"), [("awa", "award"), ("award v", "Volt"), ("award Volt --stop ro", "robbery")]
)
def test_completion(playing, typed, offered):
    words = {"COMP_WORDS": f"offpanel {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert process("", _OFFPANEL_COMPLETE="bash_complete", **words).decode().split() == [f"plain,{offered}"]
    assert "_OFFPANEL_COMPLETE" in playing("completion bash")


def test_a_backup_is_a_campaign(playing):
    assert "spare.bak" in playing("backup spare.bak")
    assert "Volt" in playing("-c spare.bak show")
    assert "already exists" in playing("backup spare.bak", 1)
    assert "only the Judge" in playing("--as Volt backup other.bak", 1)


def test_a_fault_is_a_sentence_with_its_own_exit_code(playing, monkeypatch):
    monkeypatch.setattr("offpanel.cli.render.echo", lambda blocks: 1 / 0)
    assert "has hit a fault (ZeroDivisionError" in playing("show", 70)
