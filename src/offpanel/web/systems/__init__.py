"""Pages of a game's own, in a folder with its name. `offpanel.web.pages` finds them."""
