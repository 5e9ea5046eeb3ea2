"""Benchmarks and studies. docs/figures.md has their results."""
