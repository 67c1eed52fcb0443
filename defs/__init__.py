"""The bundled definitions, and in `include/` the embedded ODS base."""
