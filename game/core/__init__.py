"""What every game shares: the grid, the generator, the rules contract, records and matches."""
