"""What the full screen and line mode both show."""
