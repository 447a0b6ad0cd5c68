"""Exact odds and simulation for the classic game. Nothing is computed until it is asked for."""

from webapp.analysis.position import Chances, Odds, odds
from webapp.analysis.simulation import Counts, simulate
from webapp.analysis.strategies import exact

__all__ = ["Chances", "Counts", "Odds", "exact", "odds", "simulate"]
