"""Looking ahead in a fight, drills for small ones, and the defence."""
