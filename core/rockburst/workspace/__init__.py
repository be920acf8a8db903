"""What the user has saved, and the job queue."""
