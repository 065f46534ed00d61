"""The study board: a tree of variations to edit, beside the engine."""
