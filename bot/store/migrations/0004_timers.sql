-- Waits that had no end now have one, so whatever is open sets its timers afresh.
UPDATE tables SET wake_at = 0 WHERE status IN ('lobby', 'playing') AND NOT broken;
UPDATE leagues SET wake_at = 0 WHERE open;
