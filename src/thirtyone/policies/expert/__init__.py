"""What `expert` looks at. A small net, in `bots/net.py` and `kernel/net.py`, puts a value on it."""
