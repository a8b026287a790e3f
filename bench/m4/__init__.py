"""Builds, runs and counts the library on an emulated Cortex-M4."""
