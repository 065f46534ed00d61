"""The Gomoku engine. Importing this package is cheap: `loading` brings in the compiled part."""
