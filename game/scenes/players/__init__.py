"""Who is playing, and what they have earned: the pill and its dialog, the badges and the moment."""
