"""The pages of a HERO System campaign."""
