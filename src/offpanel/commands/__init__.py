"""All the commands together, and commands as lines of words."""
