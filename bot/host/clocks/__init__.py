"""Time: turn clocks, reminders, downtime and the one sleeper."""
