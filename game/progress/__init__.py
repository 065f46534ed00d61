"""What play earns: results, stars, medals, streaks and top tens. Nothing here needs a window."""
