"""Where cards and arrows go."""
