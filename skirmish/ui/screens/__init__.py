"""The screens. None imports another: they name where to go by a route."""
