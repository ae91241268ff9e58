"""How computer captains and standing orders use each expansion."""
