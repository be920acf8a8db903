"""Where a row lies: chainage and its equations, lines, and a mine's levels."""
