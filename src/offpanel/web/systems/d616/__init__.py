"""The pages of a d616 campaign."""
