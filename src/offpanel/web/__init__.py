"""The web app: pages and an API over the same commands as the command line. No rule lives here."""
