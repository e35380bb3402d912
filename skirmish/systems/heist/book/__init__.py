"""The book's numbers and tables, and what follows from them alone."""
