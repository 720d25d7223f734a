"""One module for each format that Offpanel reads or writes."""
