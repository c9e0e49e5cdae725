"""A scene as a PNG, an SVG or a GIF."""
