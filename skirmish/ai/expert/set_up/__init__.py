"""What to buy, whom to bring and how to build them."""
