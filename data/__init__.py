"""The bundled cases, example sheets and stored studies."""
