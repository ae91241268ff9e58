"""Leagues: rounds of tables that open, are scored and close by themselves."""
