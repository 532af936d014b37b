"""Questions for students: made up, posed, marked and printed."""
