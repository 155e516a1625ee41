"""From a matplotlib figure to what a page shows: SVG, a layout for phones, and the viewer that swaps pictures."""
