"""Every model behind one interface, and the catalogue that names them."""
