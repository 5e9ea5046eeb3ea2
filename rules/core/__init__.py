"""The engine that every game runs on. docs/engine.md is its guide."""
