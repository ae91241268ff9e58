"""The expansions on screen. The rest of the renderer reaches them through `faces`."""
