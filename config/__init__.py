"""Settings, and the packs that hold boards, cards and prices."""
