"""The pages of FASERIP."""
