"""`make sweep`: cycles and area over a grid of design points. See docs/sweep.md."""
