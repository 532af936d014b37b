"""What the Analysis panel, the Data panel and the classroom are made of."""
