"""What the games share when they read characters and logs from files."""
