"""A campaign in its file: the journal, who may see and do what, and undo."""
