"""Everything that `import bnstudio` offers, by subject. Each offers what `import *` takes."""

SUBJECTS = ("core", "queries", "classroom", "analysis", "cases", "learning", "modelling", "editing")
