"""Small networks: trained as one stack in torch, evaluated in NumPy."""
