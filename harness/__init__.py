"""Servers, clients, crowds, browsers and prepared games, shared by the tests and the benchmarks."""
