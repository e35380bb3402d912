"""The expert’s part in an operation under fog: thinking of schemes, and following one."""
