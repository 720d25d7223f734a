"""What-if questions about money, advancement and Karma."""
