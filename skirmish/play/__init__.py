"""Who answers a game's questions: people, bots, written orders and dice."""
