"""Lets `python -m offpanel` work where scripts are not on the PATH."""

from offpanel.cli.main import main

main()
