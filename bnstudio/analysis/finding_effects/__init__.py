"""What each finding does to a posterior."""
