"""The manual's examples run, its links lead somewhere, and its reference is current."""

import re
import runpy
from pathlib import Path

import pytest

from offpanel.cli.main import main
from offpanel.commands.words import split

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, *languages):
    return re.findall(
        rf"^```({'|'.join(languages)})(?: title=(\S+))?\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    )


def serves(words):
    return "serve" in words or ("demo" in words and "--no-serve" not in words)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "sh", "python")], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OFFPANEL_CAMPAIGN", raising=False)
    names = {}
    for language, title, code in blocks(page, r"\w+"):
        if title:
            Path(title).write_text(code, "utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
        for line in code.replace("\\\n", " ").splitlines() if language == "sh" else ():
            words = split(line.partition("  #")[0])
            if words[:1] == ["offpanel"] and not serves(words):
                with pytest.raises(SystemExit) as stopped:
                    main(words[1:])
                assert stopped.value.code == 0, f"{line}: {capsys.readouterr().err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_is_current():
    for name, text in runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]().items():
        assert (ROOT / "docs" / "reference" / name).read_text("utf-8") == text, "run `make docs`"
