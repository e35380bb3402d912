"""The board and everything measured on it. Lengths are inches; x runs right and y down."""
