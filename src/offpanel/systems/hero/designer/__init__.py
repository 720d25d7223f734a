"""Hero Designer's files, which hold no costs: reading them, and working the costs out as it does."""
