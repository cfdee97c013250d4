"""The servers, clients, crowds, browsers and prepared games that the tests and the benchmarks share."""
