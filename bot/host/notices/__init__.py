"""Who is told what and when, and the outbox that gets it there."""
