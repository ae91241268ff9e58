"""Deals between captains."""
