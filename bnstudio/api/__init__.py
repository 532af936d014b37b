"""Everything that `import bnstudio` offers, by subject. Each module lists its own names."""

SUBJECTS = ("core", "queries", "classroom", "analysis", "cases", "learning", "modelling", "editing")
