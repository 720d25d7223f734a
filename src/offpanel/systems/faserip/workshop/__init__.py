"""Inventions: designing, paying for, building, checking and using them."""
