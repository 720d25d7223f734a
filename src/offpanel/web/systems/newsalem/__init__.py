"""The pages of a New Salem campaign."""
