"""What the screens with a board share: playback, the ruler, giving orders, and the panels round it."""
