"""Networks from cases: tests of independence, structure, tables and scores."""
