"""Makes the fonts, textures and icon under assets/."""
