"""Implements the rules again, compiled with Numba over packed integers. Importing any module here imports Numba."""
