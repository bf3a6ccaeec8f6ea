"""How maps look. A world and a theme become one scene, which the SVG and the raster both draw."""
