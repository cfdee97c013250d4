"""The rules of 31, as pure functions over immutable values."""
