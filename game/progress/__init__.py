"""What play earns: places in the top tens, and streaks. Nothing here needs a window."""
