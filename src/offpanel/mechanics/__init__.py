"""What the games share: characters, purses, the calendar and house rules."""
