"""Statistics over finished games: league standings, a player's progress, streaks and replays."""
