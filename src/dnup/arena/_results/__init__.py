"""What the arena found, as values that print, show in a notebook and export."""
