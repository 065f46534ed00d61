"""The Color Lines hint. Importing this package is cheap: `player` brings in the compiled part when asked."""
